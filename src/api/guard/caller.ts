import { type EventEmitter, setMaxListeners } from "node:events";
import type { Budget } from "../../jobs/budget.js";

/** Who sent a request or opened a socket, as `AccessControl` found out. */
export interface Caller {
  /** What the caller's requests and connections are counted under. */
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
