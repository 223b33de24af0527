import { Args, Ctx, Field, ObjectType } from "type-graphql";
import {
  cursorOf,
  locatePage,
  type PageInfo,
  type PageRequest,
} from "../../engine/queens/relay.js";
import type { BoardRun } from "../../engine/queens/board.js";
import type { BoardList } from "../../service/solutions/board-list.js";
import { problemId } from "../../service/store/job.js";
import { CacheControl, UNSETTLED } from "../cache-hints.js";
import type { Context } from "../context.js";
import { perSquare, Price } from "../guard/prices.js";
import { BoardPage } from "./board-page.js";
import { ExportArgs, exportSizeOf, exportUrlOf, FileArgs } from "./export-args.js";
import { JobType } from "./job.js";
import { PageInfoType } from "./relay.js";
import { BigIntScalar } from "./scalars.js";
import { withNextSteps } from "./unsolved.js";

@ObjectType({ description: "A page of boards, ascending by their columns." })
export class SolutionConnection extends BoardPage {
  @Field(() => PageInfoType, {
    description:
      "While a job may still add boards, `hasNextPage` stays true, `last` counts back from the boards readable now, " +
      "and an empty page repeats `after` as its `endCursor`. After a cancelled or failed job's last board it is false.",
  })
  readonly pageInfo: PageInfo;

  @Field(() => BigIntScalar, {
    description: "The boards readable now: all of them once `isComplete` is true.",
  })
  get totalCount(): number {
    return this.#list.count;
  }

  @Field(() => Boolean, { description: "Whether every board of the problem is readable." })
  get isComplete(): boolean {
    return this.#list.isComplete;
  }

  @Field(() => [[BigIntScalar]], {
    nullable: true,
    description:
      "For the whole list, not the page: how many boards have a queen on each square, row by row. Null until the list is complete.",
  })
  @Price(perSquare)
  squareFrequency(@Ctx() context: Context): Promise<number[][] | null> {
    const list = this.#list;
    return list.squareFrequency().catch(withNextSteps(context, list.problem, "squareFrequency"));
  }

  @Field(() => JobType, {
    nullable: true,
    description:
      "The job that the boards come from. Null for a problem that has no job of its own: a small one, or one that is narrowed from a wider problem's list.",
  })
  // Only the data shows a job's size, so the fields that depend on it pay when they are resolved.
  @Price({ sizes: { n: 0, squares: 0 } })
  @CacheControl(UNSETTLED)
  get job(): JobType | null {
    return this.#list.job && new JobType(this.#list.job);
  }

  @Field(() => String, {
    nullable: true,
    description:
      "Where to download the whole list, not the page, or a slice of it. Null until the list is complete.",
  })
  // It may name a job, which can be deleted, and the server as this client knows it.
  @CacheControl(UNSETTLED)
  exportUrl(@Args(() => ExportArgs) args: ExportArgs, @Ctx() context: Context): string | null {
    const { job, problem, count, isComplete } = this.#list;
    return exportUrlOf(context, job?.id ?? problemId(problem), isComplete ? count : null, args);
  }

  @Field(() => BigIntScalar, {
    nullable: true,
    description: "The bytes of that download, before any compression. Null when `exportUrl` is.",
  })
  exportSize(@Args(() => FileArgs) args: FileArgs): number | null {
    const { problem, count, isComplete } = this.#list;
    return exportSizeOf(problem.n, isComplete ? count : null, args);
  }

  readonly #list: BoardList;

  constructor(list: BoardList, firstIndex: number, run: BoardRun, pageInfo: PageInfo) {
    const cursorAt = (position: number): string => cursorOf(list.key, firstIndex + position);
    super(run, { n: list.problem.n, firstIndex, cursorAt });
    this.#list = list;
    this.pageInfo = pageInfo;
  }
}

export async function readPage(list: BoardList, request: PageRequest): Promise<SolutionConnection> {
  const { from, to, pageInfo } = locatePage(list, request);
  return new SolutionConnection(list, from, await list.read(from, to), pageInfo);
}
