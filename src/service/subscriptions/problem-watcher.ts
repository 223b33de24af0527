import { problemFromText, problemToText } from "../../engine/queens/problem-text.js";
import type { Problem } from "../../engine/queens/problem.js";
import type { Database } from "../store/database.js";
import type { JobNotifications } from "../store/notifications.js";
import { findRelatedJobs, type RelatedJobs } from "../store/related-jobs.js";
import type { Following, Reading } from "./audience.js";
import { ListLimits } from "./list-limits.js";
import { Poller } from "./poller.js";

export interface ProblemEvent extends RelatedJobs {
  version: string;
}

/** Follows the jobs that bear on problems' lists. One read serves all problems and subscribers. */
export class ProblemWatcher {
  readCount = 0;
  readonly #limits = new ListLimits();
  readonly #poller = new Poller({
    // Just under four events a second.
    minGapMs: 260,
    sweepGapMs: 2_000,
    read: (texts) => this.#read(texts.map((text) => problemFromText(text)!)),
  });

  constructor(
    private readonly database: Database,
    notifications: JobNotifications,
  ) {
    const refresh = (): void => this.#poller.refreshAll();
    notifications.on("change", refresh).on("interrupted", refresh);
  }

  get subscriberCount(): number {
    return this.#poller.subscriberCount;
  }

  /** The jobs as they are now, then as they change. `callerKey` is null for a caller with no limit. */
  follow(problem: Problem, callerKey: string | null): Following<ProblemEvent> {
    const text = problemToText(problem);
    const onClose = callerKey === null ? undefined : this.#limits.hold(callerKey, text);
    const isNew = !this.#poller.has(text);
    const following = this.#poller.follow(text, { onClose });
    this.#poller.refresh(text, isNew);
    return following;
  }

  close(): void {
    this.#poller.close();
  }

  async #read(problems: Problem[]): Promise<Reading<ProblemEvent>[]> {
    this.readCount++;
    return (await findRelatedJobs(this.database, problems)).map(({ own, wider }) => {
      const version = [...own, ...wider].map(({ id, revision }) => `${id}.${revision}`).join();
      return { state: { own, wider, version }, version };
    });
  }
}
