import { Refusal } from "./post.js";

const FIRST_DELAY_MS = 4_000;
const MAX_DELAY_MS = 3_600_000;
/** Three days of them. Counted and not timed, so that a server's own downtime costs none. */
const MAX_ATTEMPTS = 82;
const GONE = 410;

/** The wait after an event's latest failure, or null to give up. */
export function retryDelayMs(failures: number, error: unknown): number | null {
  const refusal = error instanceof Refusal ? error : null;
  if (failures >= MAX_ATTEMPTS || refusal?.status === GONE) return null;
  const delay = Math.max(FIRST_DELAY_MS * 2 ** (failures - 1), refusal?.retryAfterMs ?? 0);
  // Events that failed together should not all come back together.
  return Math.min(delay, MAX_DELAY_MS) * (1 + Math.random() / 4);
}
