import type * as checkTasks from "../check/tasks.js";
import type { Budget } from "../jobs/budget.js";
import type { JobDesk } from "../jobs/desk.js";
import type { Watcher } from "../jobs/watcher.js";
import type * as puzzleTasks from "../puzzles/tasks.js";
import type { Catalog } from "../solutions/catalog.js";
import type { Remote } from "../solver/pool.js";
import type { Database } from "../store/database.js";
import type { Gate } from "./guard/gate.js";
import type { Meter } from "./guard/meter.js";

export interface Services {
  database: Database;
  desk: JobDesk;
  watcher: Watcher;
  catalog: Catalog;
  checker: Remote<typeof checkTasks>;
  puzzles: Remote<typeof puzzleTasks>;
}

export interface Caller {
  /** What the caller's requests and connections are counted under. */
  address: string;
  budget: Budget;
  /** The server's address as this caller knows it, with no slash at the end. */
  baseUrl: string;
  /** Aborts when the request or socket ends. */
  left: AbortSignal;
}

/** What a resolver has at hand. */
export interface Context extends Services {
  caller: Caller;
  gate: Gate;
  meter: Meter;
}
