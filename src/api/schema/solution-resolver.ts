import { randomUUID } from "node:crypto";
import { Arg, Args, Ctx, FieldResolver, Int, Query, Resolver, Root } from "type-graphql";
import { checkPageSize, MAX_PAGE_SIZE, parsePageArguments } from "../../engine/queens/relay.js";
import { boardsOf, rowsOf } from "../../engine/queens/board.js";
import { badInput, overLimit, QueensideError } from "../../engine/queens/errors.js";
import {
  MAX_ENUMERATED_N,
  parseProblem,
  plainProblem,
  type ProblemInput,
} from "../../engine/queens/problem.js";
import { isSolution } from "../../engine/queens/rules.js";
import { sample } from "../../service/solutions/sample.js";
import { PAGE_SEARCH_SECONDS } from "../../engine/solver/search-page.js";
import { hasBoards, problemKey } from "../../service/store/job.js";
import { CacheControl, SETTLED, UNSETTLED } from "../cache-hints.js";
import type { Context } from "../context.js";
import { LIMITS } from "../guard/limits.js";
import { listedN, pageOf, pageOfBoards, Price, searchFee, within } from "../guard/prices.js";
import { BoardType } from "./board.js";
import { JobType } from "./job.js";
import { ProblemArg } from "./problem-input.js";
import { BoardPageArgs, PAGE_LIMIT } from "./relay.js";
import { BigIntScalar } from "./scalars.js";
import { readPage, SolutionConnection } from "./solution-connection.js";
import { withCountingJob, withNextSteps } from "./unsolved.js";

@Resolver(() => JobType)
export class SolutionResolver {
  @Query(() => SolutionConnection, {
    name: "solutions",
    nullable: true,
    description:
      "A page of a problem's boards. They are readable as soon as a job has solved the start of the list. " +
      "A problem needs no job if it is small enough to solve at once, or if it only adds queens, blocked squares, `fundamental` or `symmetry` to a problem whose list is complete. Any other fails with NOT_SOLVED, and `searchSolutions` can page it with no job. A null argument counts as absent.",
  })
  @Price((args) => ({ fee: searchFee(args), sizes: pageOfBoards(args) }))
  @CacheControl(SETTLED)
  async solutionsOfProblem(
    @ProblemArg() input: ProblemInput,
    @Args(() => BoardPageArgs) args: BoardPageArgs,
    @Ctx() context: Context,
  ): Promise<SolutionConnection> {
    const problem = parseProblem(input);
    const request = parsePageArguments(problemKey(problem), args);
    const list = await context.solutionService
      .listOf(problem)
      .catch(withNextSteps(context, problem, "page"));
    if (!list.isComplete) context.scope.cachePolicy?.restrict(UNSETTLED);
    return readPage(list, request);
  }

  @FieldResolver(() => SolutionConnection, {
    nullable: true,
    description: "Null unless the goal is ALL. Empty while the job is queued.",
  })
  @Price((args) => ({ fee: 1_000, sizes: { n: MAX_ENUMERATED_N, page: pageOf(args) } }))
  async solutions(
    @Root() { job }: JobType,
    @Args(() => BoardPageArgs) args: BoardPageArgs,
    @Ctx() { solutionService, scope }: Context,
  ): Promise<SolutionConnection | null> {
    if (!hasBoards(job)) return null;
    const request = parsePageArguments(job.problemKey, args);
    return scope.readNested(() => readPage(solutionService.listOfJob(job), request));
  }

  @Query(() => BigIntScalar, {
    nullable: true,
    description:
      "How many solutions a problem has: LeetCode 52's answer. It comes from a finished job, from the list of a wider problem, " +
      `or from about ${PAGE_SEARCH_SECONDS} s of counting, which reaches n=16. Any other problem fails with NOT_SOLVED, and the message has the mutation to send.`,
  })
  @Price((args) => ({ fee: searchFee(args) }))
  @CacheControl(SETTLED)
  async count(@ProblemArg() input: ProblemInput, @Ctx() context: Context): Promise<bigint> {
    const problem = parseProblem(input);
    return context.solutionService.count(problem).catch(withCountingJob(context, problem));
  }

  @Query(() => [[String]], {
    description: "Every board of a small size, in the shape of LeetCode 51's answer.",
  })
  @Price(({ n }: { n: number }) => ({ items: 3 ** within(10, n) }))
  @CacheControl(SETTLED)
  async solveNQueens(
    @Arg("n", () => Int, { description: `From 1 to ${LIMITS.solveNQueensN}.` }) n: number,
    @Ctx() { solutionService }: Context,
  ): Promise<string[][]> {
    if (n < 1) throw badInput(`n must be at least 1, not ${n}.`, "n");
    if (n > LIMITS.solveNQueensN) {
      const limit = `the limit of solveNQueens is ${LIMITS.solveNQueensN}`;
      const advice =
        n > MAX_ENUMERATED_N
          ? "Ask randomBoard for one board."
          : "The query searchSolutions pages through larger boards.";
      throw overLimit(`n is ${n}, and ${limit}. ${advice}`, "n");
    }
    const list = await solutionService.listOf(plainProblem(n));
    return boardsOf(await list.read(0, list.count), n).map(rowsOf);
  }

  @Query(() => BigIntScalar, {
    nullable: true,
    description:
      "A board's position among a problem's solutions, or null if it is not one of them.",
  })
  @Price((args) => ({ fee: searchFee(args) }))
  @CacheControl(SETTLED)
  async indexOf(
    @ProblemArg() input: ProblemInput,
    @Arg("columns", () => [Int], { description: "The column of each row's queen." })
    columns: number[],
    @Ctx() context: Context,
  ): Promise<number | null> {
    const problem = parseProblem(input);
    if (!isSolution(problem, columns)) return null;
    const explain = withNextSteps(context, problem, "indexOf");
    const list = await context.solutionService.listOf(problem).catch(explain);
    if (!list.isComplete) context.scope.cachePolicy?.restrict(UNSETTLED);
    const message = "The board is a solution, but the job has not reached it yet.";
    return (await list.indexOf(columns)) ?? explain(new QueensideError("NOT_SOLVED", message));
  }

  @Query(() => [BoardType], {
    nullable: true,
    description:
      "Distinct boards drawn uniformly from all of a problem's solutions. Within a release, the same seed gives the same boards.",
  })
  @Price((args: { problem: ProblemInput; count: number }) => {
    const items = within(MAX_PAGE_SIZE, args.count);
    return { fee: searchFee(args) + 200 * items, items, sizes: { n: listedN(args) } };
  })
  @CacheControl(SETTLED)
  async sample(
    @ProblemArg() input: ProblemInput,
    @Arg("count", () => Int, { defaultValue: 1, description: `How many: ${PAGE_LIMIT}.` })
    count: number,
    @Arg("seed", () => String, { nullable: true, description: "Any text. Left out: a random one." })
    seed: string | null | undefined,
    @Ctx() context: Context,
  ): Promise<BoardType[]> {
    checkPageSize(count, "count");
    if (seed == null) context.scope.cachePolicy?.restrict(UNSETTLED);
    const problem = parseProblem(input);
    const boards = await context.solutionService
      .listOf(problem)
      .then((list) => sample(list, count, seed ?? randomUUID()))
      .catch(withNextSteps(context, problem, "sample"));
    return boards.map((board) => new BoardType(board));
  }
}
