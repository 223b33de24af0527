import type * as checkTasks from "../check/tasks.js";
import type { JobService } from "../jobs/job-service.js";
import type { RequestLookup } from "../jobs/request-lookup.js";
import type * as puzzleTasks from "../puzzles/tasks.js";
import type { SolutionService } from "../solutions/solution-service.js";
import type * as solverTasks from "../solver/tasks.js";
import type { Database } from "../store/database.js";
import type { JobListWatcher } from "../subscriptions/job-list-watcher.js";
import type { JobWatcher } from "../subscriptions/job-watcher.js";
import type { Remote } from "../threads/pool.js";
import type { RawJson } from "./fast-path/raw-json.js";
import type { AccessControl } from "./guard/access-control.js";
import type { Caller } from "./guard/caller.js";
import type { CostTracker } from "./guard/cost-tracker.js";

/** One that has `forCaller`, as every thread pool does, is shared in turn by caller. */
export interface Services {
  database: Database;
  jobService: JobService;
  watcher: JobWatcher;
  listWatcher: JobListWatcher;
  requests: RequestLookup;
  solutionService: SolutionService;
  searcher: Remote<typeof solverTasks>;
  checker: Remote<typeof checkTasks>;
  puzzles: Remote<typeof puzzleTasks>;
}

/** What a resolver has at hand. */
export interface Context extends Services {
  caller: Caller;
  access: AccessControl;
  costTracker: CostTracker;
  /** Where a resolver may leave its field as finished JSON. Only HTTP replies take that. */
  rawJson?: RawJson[];
}
