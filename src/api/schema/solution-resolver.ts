import { randomUUID } from "node:crypto";
import { Arg, Args, Ctx, FieldResolver, Int, Query, Resolver, Root } from "type-graphql";
import { checkPageSize, MAX_PAGE_SIZE } from "../../engine/queens/relay.js";
import { boardsOf, rowsOf } from "../../engine/queens/board.js";
import { badInput, overLimit } from "../../engine/queens/errors.js";
import {
  MAX_ENUMERATED_N,
  parseProblem,
  plainProblem,
  type ProblemInput,
} from "../../engine/queens/problem.js";
import { isSolution } from "../../engine/queens/rules.js";
import { sample } from "../../service/solutions/sample.js";
import { SEARCH_SECONDS } from "../../service/callers/caller.js";
import { hasBoards } from "../../service/store/job.js";
import { CacheControl, SETTLED, UNSETTLED } from "../cache-hints.js";
import type { Context } from "../context.js";
import { LIMITS } from "../guard/limits.js";
import { listedN, pageOf, pageOfBoards, Price, searchFee, within } from "../guard/prices.js";
import { BoardType } from "./board.js";
import { JobType } from "./job.js";
import { ProblemArg } from "./problem-input.js";
import { BoardPageArgs, PAGE_LIMIT, parseBoardPage } from "./relay.js";
import { BigIntScalar } from "./scalars.js";
import { SolutionConnection } from "./solution-connection.js";
import { withNextSteps } from "./unsolved.js";

@Resolver(() => JobType)
export class SolutionResolver {
  @Query(() => SolutionConnection, {
    name: "solutions",
    nullable: true,
    description:
      `A page of a problem's boards, up to n=${MAX_ENUMERATED_N}. \`first\` and \`after\` always give the next boards, whatever jobs there are. ` +
      "`totalCount`, `last` and a far `offset` need a complete list, or the problem's own live job, and otherwise fail with NOT_SOLVED. A null argument counts as absent.",
  })
  @Price((args) => ({ fee: searchFee(args), sizes: pageOfBoards(args) }))
  @CacheControl(SETTLED)
  async solutionsOfProblem(
    @ProblemArg() input: ProblemInput,
    @Args(() => BoardPageArgs) args: BoardPageArgs,
    @Ctx() context: Context,
  ): Promise<SolutionConnection> {
    const problem = parseProblem(input);
    const page = await context.solutionService
      .page(problem, parseBoardPage(problem, args))
      .catch(withNextSteps(context, problem, "page"));
    if (!page.list.isComplete) context.scope.cachePolicy?.restrict(UNSETTLED);
    return new SolutionConnection(page);
  }

  @FieldResolver(() => SolutionConnection, {
    nullable: true,
    description:
      "The same as the query `solutions` for the job's problem. Null unless the goal is ALL.",
  })
  @Price((args) => ({ fee: 1_000, sizes: { n: MAX_ENUMERATED_N, page: pageOf(args) } }))
  async solutions(
    @Root() { job }: JobType,
    @Args(() => BoardPageArgs) args: BoardPageArgs,
    @Ctx() context: Context,
  ): Promise<SolutionConnection | null> {
    if (!hasBoards(job)) return null;
    const { solutionService, scope } = context;
    const request = parseBoardPage(job.problem, args);
    const page = await scope
      .readNested(() => solutionService.page(job.problem, request, solutionService.listOfJob(job)))
      .catch(withNextSteps(context, job.problem, "page"));
    return new SolutionConnection(page);
  }

  @Query(() => BigIntScalar, {
    nullable: true,
    description:
      "How many solutions a problem has: LeetCode 52's answer. It comes from a finished job, from the list of a wider problem, " +
      `or from about ${SEARCH_SECONDS} s of counting, which reaches n=16. Any other problem fails with NOT_SOLVED, and the message has the mutation to send.`,
  })
  @Price((args) => ({ fee: searchFee(args) }))
  @CacheControl(SETTLED)
  async count(@ProblemArg() input: ProblemInput, @Ctx() context: Context): Promise<bigint> {
    const problem = parseProblem(input);
    return context.solutionService.count(problem).catch(withNextSteps(context, problem, "count"));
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
          : "The query solutions pages through larger boards.";
      throw overLimit(`n is ${n}, and ${limit}. ${advice}`, "n");
    }
    const run = await solutionService.read(plainProblem(n), (list) => list.read(0, list.count));
    return boardsOf(run, n).map(rowsOf);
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
    return context.solutionService
      .read(problem, (list) => list.indexOf(columns))
      .catch(withNextSteps(context, problem, "indexOf"));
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
      .read(problem, (list) => sample(list, count, seed ?? randomUUID()))
      .catch(withNextSteps(context, problem, "sample"));
    return boards.map((board) => new BoardType(board));
  }
}
