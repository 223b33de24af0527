import { Args, Ctx, Field, ObjectType } from "type-graphql";
import { isSolved, problemId } from "../../service/store/job.js";
import { CacheControl, UNSETTLED } from "../cache-hints.js";
import type { Context } from "../context.js";
import { perSquare, Price } from "../guard/prices.js";
import { BoardPage } from "./board-page.js";
import { ExportArgs, exportSizeOf, exportUrlOf, FileArgs } from "./export-args.js";
import { JobType } from "./job.js";
import { BigIntScalar } from "./scalars.js";
import { withNextSteps } from "./unsolved.js";

@ObjectType({ description: "A page of boards, ascending by their columns." })
export class SolutionConnection extends BoardPage {
  @Field(() => BigIntScalar, {
    description:
      "All the boards once `isComplete` is true, or those stored so far while the problem's own job is live. " +
      "With neither, it fails with NOT_SOLVED. `listProgress` never does.",
  })
  totalCount(@Ctx() context: Context): number | Promise<never> {
    const { list } = this.page;
    try {
      return list.total();
    } catch (error) {
      return withNextSteps(context, list.problem, "page")(error);
    }
  }

  @Field(() => Boolean, {
    description: "Whether the total, any `offset`, the heat map and the downloads are there.",
  })
  get isComplete(): boolean {
    return this.page.list.isComplete;
  }

  @Field(() => [[BigIntScalar]], {
    nullable: true,
    description:
      "For the whole list, not the page: how many boards have a queen on each square, row by row. Null until the list is complete.",
  })
  @Price(perSquare)
  squareFrequency(@Ctx() context: Context): Promise<number[][] | null> {
    const { list } = this.page;
    return context.solutionService
      .read(list.problem, (source) => source.squareFrequency(), list)
      .catch(withNextSteps(context, list.problem, "squareFrequency"));
  }

  @Field(() => JobType, {
    nullable: true,
    description:
      "The problem's own job with the goal ALL, if it has one. `listProgress` also tells of a wider problem's.",
  })
  // Only the data shows a job's size, so the fields that depend on it pay when they are resolved.
  @Price({ sizes: { n: 0, squares: 0 } })
  @CacheControl(UNSETTLED)
  get job(): JobType | null {
    return this.page.list.job && new JobType(this.page.list.job);
  }

  @Field(() => String, {
    nullable: true,
    description:
      "Where to download the whole list, not the page, or a slice of it. Null until the list is complete.",
  })
  // It may name a job, which can be deleted, and the server as this client knows it.
  @CacheControl(UNSETTLED)
  exportUrl(@Args(() => ExportArgs) args: ExportArgs, @Ctx() context: Context): string | null {
    const { job, problem, count, isComplete } = this.page.list;
    const id = job && isSolved(job) ? job.id : problemId(problem);
    return exportUrlOf(context, id, isComplete ? count : null, args);
  }

  @Field(() => BigIntScalar, {
    nullable: true,
    description: "The bytes of that download, before any compression. Null when `exportUrl` is.",
  })
  exportSize(@Args(() => FileArgs) args: FileArgs): number | null {
    const { problem, count, isComplete } = this.page.list;
    return exportSizeOf(problem.n, isComplete ? count : null, args);
  }
}
