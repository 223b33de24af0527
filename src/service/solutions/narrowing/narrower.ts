// Answers a problem from the finished job of a wider one. What the chunks' tallies or the list's
// order do not settle takes a pass over the stored boards, or a search where that is cheaper.

import { FairShare } from "../../callers/fair-share.js";
import { QueensideError } from "../../../engine/queens/errors.js";
import type { Problem } from "../../../engine/queens/problem.js";
import { PAGE_SEARCH_SECONDS } from "../../../engine/solver/search-page.js";
import { squareFrequency } from "../../../engine/solver/tasks.js";
import type { Job } from "../../store/job.js";
import { readTallies } from "../../store/tallies.js";
import type { BoardSource } from "../board-list.js";
import { chunksInMemory } from "../chunk-sources.js";
import { ChunkedBoards } from "../chunked-boards.js";
import type { Resources } from "../resources.js";
import type { ResultCache } from "../result-cache.js";
import { Filter } from "./filter.js";
import { type Counted, NarrowedBoards, type Narrowing, partsOf } from "./narrowed-boards.js";
import { Pass, SECONDS_PER_BOARD } from "./pass.js";
import { isCounted, type Section, sectionsByOrder, sectionsByTallies } from "./sections.js";
import type { Scanned } from "./tasks.js";

/** In nominal seconds. The public's covers any stored list of n=16, and the admin's any of n=17. */
export const PASS_SECONDS = { public: 2, admin: 10 };
/** A pass this short is over before a search could be estimated. */
const SHORT_PASS_SECONDS = 0.02;

/** A caller's further filters wait here before they start, so that whoever shares one never waits behind them. */
const turns = new FairShare({
  name: "your earlier filters",
  capacity: 4,
  canOverdraw: true,
  maxWaitMs: 10_000,
});

export class Narrower {
  /** Other requests may share the work, so it goes on if this caller leaves. */
  readonly #lasting: Resources;
  readonly #maxSeconds: number;

  constructor(
    private readonly resources: Resources,
    private readonly job: Job,
    private readonly problem: Problem,
    private readonly key: string,
  ) {
    this.#lasting = resources.withoutSignal();
    this.#maxSeconds = PASS_SECONDS[resources.caller.budget.isPublic ? "public" : "admin"];
  }

  async boards(): Promise<BoardSource> {
    const { resources, job, problem } = this;
    const { lists, readers } = resources;
    const narrowing = await this.#once(lists.narrowed, () => this.#narrow());
    if (!("parts" in narrowing))
      return new ChunkedBoards(problem, chunksInMemory(narrowing), readers);
    return new NarrowedBoards(
      problem,
      resources.boardsOf(job),
      narrowing.parts,
      readers,
      async () => {
        const tallies = await this.#once(lists.frequencies, () => this.#tally(narrowing));
        return squareFrequency(problem, "BOARDS", [...tallies]);
      },
    );
  }

  #once<Result>(cache: ResultCache<Result>, work: () => Promise<Result>): Promise<Result> {
    const [key, group] = [`${this.job.id} ${this.key}`, String(this.#maxSeconds)];
    return (
      cache.find(key, group) ?? turns.run(this.resources.caller, () => cache.get(key, group, work))
    );
  }

  async #narrow(): Promise<Narrowing> {
    const sections = await this.#sections();
    const counted = sections.filter(isCounted);
    const pass = await this.#passOver(sections.filter((section) => !isCounted(section)));
    if (pass.seconds > SHORT_PASS_SECONDS) {
      // A search has one thread, and a pass has two.
      const maxSeconds = Math.min(pass.seconds / 2, PAGE_SEARCH_SECONDS);
      const { result, seconds } = await this.#lasting.readers.passes.solveWithin(
        this.problem,
        maxSeconds,
      );
      this.resources.charge(seconds);
      if (result) return result;
    }
    const { sections: scanned, tallies } = await this.#run(pass, "Finding this problem's boards");
    const all = [...counted, ...scanned].sort((a, b) => a.from - b.from);
    const parts = partsOf(all, this.#lasting.boardsOf(this.job).count);
    return { parts, unread: counted.filter(({ counts }) => counts.some(Boolean)), tallies };
  }

  async #tally({ unread, tallies }: Counted): Promise<Float64Array> {
    const rest = await this.#run(await this.#passOver(unread), "Tallying these boards' squares");
    return tallies.map((tally, square) => tally + rest.tallies[square]);
  }

  async #sections(): Promise<Section[]> {
    const { job, problem } = this;
    const { database, lists } = this.#lasting;
    const halves = job.mirrored ? [false, true] : [false];
    const filters = halves.map((isMirrored) => new Filter(problem, job.problem, isMirrored));
    const tallies =
      job.kind === "BOARDS" &&
      (await lists.tallies.get(job.id, "", () => readTallies(database, job)));
    if (tallies) return sectionsByTallies(tallies, filters);
    const wider = this.#lasting.boardsOf(job);
    return sectionsByOrder((prefix) => wider.rankOf(prefix), filters);
  }

  async #passOver(sections: Section[]): Promise<Pass> {
    const { job } = this;
    const { lists, readers } = this.#lasting;
    if (sections.length === 0) return new Pass([], 0);
    // An index's boards are solved again.
    const secondsPerBoard =
      job.kind === "BOARDS"
        ? SECONDS_PER_BOARD.packed
        : (await readers.solver.estimate(job.problem, "BOARDS")).seconds / Number(job.readable);
    return new Pass(sections, secondsPerBoard, lists.unpackedOf(job));
  }

  #run(pass: Pass, activity: string): Promise<Scanned> {
    if (pass.seconds > this.#maxSeconds) {
      const work = `would take about ${Math.ceil(pass.seconds)} s of work on the list of job ${this.job.id}`;
      const message = `${activity} ${work}, and your limit is ${this.#maxSeconds} s.`;
      throw new QueensideError("NOT_SOLVED", message);
    }
    this.resources.charge(pass.seconds);
    return pass.run(this.problem, this.#lasting.boardsOf(this.job), this.#lasting.readers.passes);
  }
}
