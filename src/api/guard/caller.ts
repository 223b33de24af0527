import { type EventEmitter, setMaxListeners } from "node:events";
import type { Budget } from "../../jobs/budget.js";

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
