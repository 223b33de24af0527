import { type EventEmitter, setMaxListeners } from "node:events";
import type { Budget } from "../../jobs/budget.js";
import type { QueensideError } from "../../queens/errors.js";
import { expiredToken } from "./tokens.js";

/** The key of the admin token's holder, and of every caller of a server that has no token. */
export const ADMIN_KEY = "admin";

/** Who sent a request or opened a socket, as `AccessControl` found out. */
export interface Caller {
  /**
   * What the caller's rate and share are counted under: the user for a JWT, ADMIN_KEY for the admin,
   * and the address for everyone else.
   */
  key: string;
  /** Where the request came from: an IPv4 address, or the /64 of an IPv6 one. */
  address: string;
  /** Whose jobs are the caller's: a user's, a guest's, ADMIN's, or ANONYMOUS for nobody's. */
  requester: string;
  /** When the caller's token expires, in milliseconds since 1970. */
  expiresAt?: number;
  budget: Budget;
  /** The server's address as this caller knows it, with no slash at the end. */
  baseUrl: string;
  /** Aborts when the request or socket ends. */
  signal: AbortSignal;
}

/** Aborts when a response or a socket closes. */
export function closeSignal(connection: EventEmitter): AbortSignal {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  connection.once("close", () => controller.abort("closed"));
  return controller.signal;
}

/** A timer set for longer than this fires at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** Calls `refuse` if the caller's token expires before the request or socket ends. */
export function onExpiry(caller: Caller, refuse: (error: QueensideError) => void): void {
  const { expiresAt, signal } = caller;
  if (expiresAt === undefined || signal.aborted) return;
  const timer = setTimeout(
    () => (Date.now() < expiresAt ? onExpiry(caller, refuse) : refuse(expiredToken(expiresAt))),
    Math.min(expiresAt - Date.now(), MAX_TIMER_MS),
  );
  signal.addEventListener("abort", () => clearTimeout(timer));
}
