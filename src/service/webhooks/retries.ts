import { Refusal } from "./post.js";

const FIRST_DELAY_MS = 4_000;
const MAX_DELAY_MS = 3_600_000;
/** Unless the receiver asks for more. One event that it always chokes on must not hold up the rest. */
const MAX_PAUSE_MS = 60_000;
/** Three days of them. Counted and not timed, so that a server's own downtime costs none. */
const MAX_ATTEMPTS = 82;

// Standard Webhooks says that these are about the endpoint, and not about one event.
const GONE = 410;
const OVERLOADED = [429, 502, 504];

export interface Retry {
  /** The event's wait. */
  delayMs: number;
  /** The wait of all events. Infinity lasts until the next start. */
  pauseMs: number;
}

/** What follows an event's latest failure, or null to give it up. */
export function retryAfter(failures: number, error: unknown): Retry | null {
  const { status = 0, retryAfterMs = 0 } = error instanceof Refusal ? error : {};
  if (status === GONE) return { delayMs: 0, pauseMs: Infinity };
  const isOverloaded = OVERLOADED.includes(status);
  if (failures >= MAX_ATTEMPTS && !isOverloaded) return null;
  const askedMs = Math.min(retryAfterMs, MAX_DELAY_MS);
  const backOffMs = Math.min(FIRST_DELAY_MS * 2 ** (failures - 1), MAX_DELAY_MS);
  return {
    // Events that failed together should not all come back together.
    delayMs: Math.max(backOffMs, askedMs) * (1 + Math.random() / 4),
    pauseMs: isOverloaded ? Math.max(Math.min(backOffMs, MAX_PAUSE_MS), askedMs) : 0,
  };
}
