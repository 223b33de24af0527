import type { Caller } from "../service/callers/caller.js";
import type * as checkTasks from "../engine/check/tasks.js";
import type { JobService } from "../service/jobs/job-service.js";
import type { RequestLookup } from "../service/jobs/request-lookup.js";
import type * as puzzleTasks from "../engine/puzzles/tasks.js";
import type { SolutionService } from "../service/solutions/solution-service.js";
import type { Database } from "../service/store/database.js";
import type { JobListWatcher } from "../service/subscriptions/job-list-watcher.js";
import type { JobWatcher } from "../service/subscriptions/job-watcher.js";
import type { ProblemWatcher } from "../service/subscriptions/problem-watcher.js";
import type { Remote } from "../service/threads/pool.js";
import type { Scope } from "./scope.js";

export interface Services {
  database: Database;
  jobService: JobService;
  watcher: JobWatcher;
  listWatcher: JobListWatcher;
  problemWatcher: ProblemWatcher;
  requests: RequestLookup;
  solutionService: SolutionService;
  checker: Remote<typeof checkTasks>;
  puzzles: Remote<typeof puzzleTasks>;
}

/** What a resolver or a route has at hand: one execution's scope, and the services for its caller. */
export class Context {
  constructor(
    private readonly services: Services,
    readonly scope: Scope,
  ) {}

  get caller(): Caller {
    return this.scope.caller;
  }

  get database(): Services["database"] {
    return this.services.database.forCaller(this.caller);
  }

  get jobService(): Services["jobService"] {
    return this.services.jobService.forCaller(this.caller);
  }

  get solutionService(): Services["solutionService"] {
    return this.services.solutionService.forCaller(this.caller);
  }

  get checker(): Services["checker"] {
    return this.services.checker.forCaller(this.caller);
  }

  get puzzles(): Services["puzzles"] {
    return this.services.puzzles.forCaller(this.caller);
  }

  get watcher(): Services["watcher"] {
    return this.services.watcher;
  }

  get listWatcher(): Services["listWatcher"] {
    return this.services.listWatcher;
  }

  get problemWatcher(): Services["problemWatcher"] {
    return this.services.problemWatcher;
  }
}
