// Answers a problem from the finished job of a wider one. What the chunks' tallies or the list's
// order do not settle takes a pass over the stored boards.

import { QueensideError } from "../../../engine/queens/errors.js";
import type { Problem } from "../../../engine/queens/problem.js";
import { compile } from "../../../engine/solver/compile.js";
import { squareFrequency } from "../../../engine/solver/tasks.js";
import { type Job, solutionCount } from "../../store/job.js";
import { readTallies } from "../../store/tallies.js";
import type { BoardSource } from "../board-list.js";
import type { Subject } from "../cache.js";
import type { Resources } from "../resources.js";
import { Filter } from "./filter.js";
import { type Counted, NarrowedBoards, partsOf } from "./narrowed-boards.js";
import { Pass, SECONDS_PER_BOARD } from "./pass.js";
import { isCounted, type Section, sectionsByOrder, sectionsByTallies } from "./sections.js";
import type { Scanned } from "./tasks.js";
import type { UnpackedList } from "./unpacked-list.js";

export function overAllowance(activity: string, seconds: number, allowance: number): string {
  const work = `about ${Math.ceil(seconds)} s of work on a wider list`;
  return `${activity} would take ${work}, and your limit is ${allowance} s.`;
}

export class Narrower {
  /** Other requests may share the work, so it goes on if this caller leaves. */
  readonly #lasting: Resources;
  readonly #subject: Subject;
  #plan?: Promise<{ counted: Section[]; pass: Pass }>;

  constructor(
    private readonly resources: Resources,
    readonly job: Job,
    private readonly problem: Problem,
    key: string,
  ) {
    this.#lasting = resources.withoutSignal();
    this.#subject = { key, jobId: job.id };
  }

  /** True if someone has already paid for the boards. */
  get isPaidFor(): boolean {
    const { lists, caller } = this.resources;
    return lists.narrowed.find(this.#subject, String(caller.budget.allowance)) !== undefined;
  }

  /** The nominal seconds that `boards` would take. */
  price(): Promise<number> {
    const { resources } = this;
    const plan = async (): Promise<number> => (await this.#planned()).pass.seconds;
    return resources.share(resources.lists.prices, this.#subject, plan);
  }

  async boards(): Promise<BoardSource> {
    const { resources, job, problem } = this;
    const { lists, readers } = resources;
    const counted = await resources.share(lists.narrowed, this.#subject, () => this.#count());
    const frequency = async (): Promise<number[][]> => {
      const tallies = await resources.share(lists.frequencies, this.#subject, () =>
        this.#tally(counted),
      );
      return squareFrequency(problem.n, tallies, false);
    };
    return new NarrowedBoards(problem, resources.boardsOf(job), counted.parts, readers, frequency);
  }

  #planned(): Promise<{ counted: Section[]; pass: Pass }> {
    return (this.#plan ??= this.#sections().then(async (sections) => ({
      counted: sections.filter(isCounted),
      pass: await this.#passOver(sections.filter((section) => !isCounted(section))),
    })));
  }

  async #count(): Promise<Counted> {
    const { counted, pass } = await this.#planned();
    const { sections: scanned, tallies } = await this.#run(pass);
    const all = [...counted, ...scanned].sort((a, b) => a.from - b.from);
    const parts = partsOf(all, this.#lasting.boardsOf(this.job).count);
    return { parts, unread: counted.filter(({ counts }) => counts.some(Boolean)), tallies };
  }

  async #tally({ unread, tallies }: Counted): Promise<Float64Array> {
    const pass = await this.#passOver(unread);
    const { allowance } = this.resources.caller.budget;
    if (pass.seconds > allowance) {
      const message = overAllowance("Tallying these boards' squares", pass.seconds, allowance);
      throw new QueensideError("NOT_SOLVED", message);
    }
    const rest = await this.#run(pass);
    return tallies.map((tally, square) => tally + rest.tallies[square]);
  }

  async #sections(): Promise<Section[]> {
    const { job, problem } = this;
    const { database, lists } = this.#lasting;
    const halves = job.mirrored ? [false, true] : [false];
    const filters = halves.map((isMirrored) => new Filter(problem, job.problem, isMirrored));
    const tallies =
      job.kind === "BOARDS" &&
      (await lists.tallies.get({ key: "", jobId: job.id }, "", () => readTallies(database, job)));
    if (tallies) return sectionsByTallies(tallies, filters);
    const wider = this.#lasting.boardsOf(job);
    return sectionsByOrder((prefix) => wider.rankOf(prefix), filters);
  }

  async #passOver(sections: Section[]): Promise<Pass> {
    const { job } = this;
    const { lists } = this.#lasting;
    if (sections.length === 0) return new Pass([], 0);
    const secondsPerBoard =
      job.kind === "BOARDS" ? SECONDS_PER_BOARD.packed : await this.#secondsToSolveBoard();
    return new Pass(sections, secondsPerBoard, lists.unpacked.find(job));
  }

  /** An index's boards are solved again. The estimate is for half of a list that can be mirrored. */
  async #secondsToSolveBoard(): Promise<number> {
    const { problem } = this.job;
    const { seconds } = await this.#lasting.readers.solver.estimate(problem, "BOARDS");
    const halves = compile(problem).isOwnMirrorImage ? 2 : 1;
    return (halves * seconds) / Number(solutionCount(this.job));
  }

  async #run(pass: Pass): Promise<Scanned> {
    const lasting = this.#lasting;
    const { job, problem } = this;
    const scan = (unpacked?: UnpackedList): Promise<Scanned> =>
      pass.run(problem, lasting.boardsOf(job), lasting.readers.passes, unpacked);
    const scanned = await (pass.seconds > 0 ? lasting.lists.unpacked.use(job, scan) : scan());
    return lasting.spend({ ...scanned, seconds: pass.seconds });
  }
}
