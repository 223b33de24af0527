// GraphiQL runs one operation at a time, and drops it when its tab is left. Here each tab's
// operation runs on, and GraphiQL only observes the one whose tab is in view.

import type { GraphiQLProps } from "graphiql";
import type { ExecutionResult } from "graphql";
import { SolvedJob } from "./solved-job.js";
import { type Operation, post, type Result } from "./transport.js";

interface Observer {
  next(result: Result): void;
  complete(): void;
}

interface Run {
  controller: AbortController;
  latest?: Result;
  hasEnded?: boolean;
  observer?: Observer;
}

export class Runs {
  readonly solvedJob = new SolvedJob();
  activeTab = "";
  /** The tab whose run GraphiQL last began to observe. */
  observedTab: string | null = null;
  /** By tab. A run stays until it is stopped, or its end has been shown. */
  readonly #runs = new Map<string, Run>();

  /** Joins the active tab's run, or else starts one. */
  readonly fetcher: GraphiQLProps["fetcher"] = (operation, options) => {
    const headers = options?.headers;
    if (operation.operationName === "IntrospectionQuery") {
      return post(operation, headers) as Promise<ExecutionResult>;
    }
    const tab = (this.observedTab = this.activeTab);
    const run = this.#runs.get(tab) ?? this.#start(tab, operation, headers);
    return {
      subscribe: (observer: unknown) => {
        run.observer = observer as Observer;
        // GraphiQL would miss an end that came before this call returned.
        queueMicrotask(() => this.#report(tab, run));
        return { unsubscribe: () => delete run.observer };
      },
    };
  };

  has(tab: string): boolean {
    return this.#runs.has(tab);
  }

  stop(tab: string): void {
    this.#runs.get(tab)?.controller.abort();
    this.#runs.delete(tab);
  }

  stopAllBut(tabs: string[]): void {
    for (const tab of this.#runs.keys()) if (!tabs.includes(tab)) this.stop(tab);
  }

  #start(tab: string, operation: Operation, headers?: HeadersInit): Run {
    const run: Run = { controller: new AbortController() };
    const update = (change: Partial<Run>): void => this.#report(tab, Object.assign(run, change));
    const show = (latest: Result): void => update({ latest });
    this.#runs.set(tab, run);
    void this.solvedJob
      .send(operation, { headers, signal: run.controller.signal, show })
      .finally(() => update({ hasEnded: true }));
    return run;
  }

  #report(tab: string, run: Run): void {
    if (!run.observer) return;
    if (run.latest) run.observer.next(run.latest);
    if (!run.hasEnded) return;
    this.#runs.delete(tab);
    run.observer.complete();
    delete run.observer;
  }
}
