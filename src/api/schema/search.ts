// The queries that search on the spot, with no job and nothing stored.

import { randomUUID } from "node:crypto";
import { Arg, Ctx, Int, ObjectType, Query, Resolver } from "type-graphql";
import { QueensideError } from "../../engine/queens/errors.js";
import {
  MAX_CONSTRAINED_N,
  MAX_ENUMERATED_N,
  MAX_PLAIN_N,
  parseProblem,
  type ProblemInput,
} from "../../engine/queens/problem.js";
import { DEFAULT_PAGE_SIZE } from "../../engine/queens/relay.js";
import { withCommas } from "../../engine/queens/wording.js";
import { SEARCH_SECONDS } from "../../service/callers/caller.js";
import { CacheControl, SETTLED, UNSETTLED } from "../cache-hints.js";
import type { Context } from "../context.js";
import { pageOfBoards, Price, within } from "../guard/prices.js";
import { BoardPage } from "./board-page.js";
import { BoardType } from "./board.js";
import { ProblemArg } from "./problem-input.js";
import { PAGE_LIMIT, parseBoardPage } from "./relay.js";

@ObjectType({ description: "A page of boards that were searched for, ascending by their columns." })
class SearchConnection extends BoardPage {}

@Resolver()
export class SearchResolver {
  @Query(() => SearchConnection, {
    nullable: true,
    description:
      `The pages of \`solutions\`, with the same cursors, from a search alone: it never asks the database. It goes up to n=${MAX_ENUMERATED_N}. ` +
      `A page searches for about ${SEARCH_SECONDS} s at most. At that limit it comes back short, or empty, with \`hasNextPage\` true and an \`endCursor\` further on.`,
  })
  @Price((args) => ({ fee: 5_000, sizes: pageOfBoards(args) }))
  @CacheControl(SETTLED)
  async searchSolutions(
    @ProblemArg() input: ProblemInput,
    @Arg("first", () => Int, {
      nullable: true,
      description: `The most boards to give: ${DEFAULT_PAGE_SIZE} unless told, ${PAGE_LIMIT}.`,
    })
    first: number | null | undefined,
    @Arg("after", () => String, {
      nullable: true,
      description: "Start after this cursor.",
    })
    after: string | null | undefined,
    @Ctx() { solutionService }: Context,
  ): Promise<SearchConnection> {
    const problem = parseProblem(input);
    const request = parseBoardPage(problem, { first, after });
    return new SearchConnection(await solutionService.searchPage(problem, request));
  }

  @Query(() => BoardType, {
    nullable: true,
    description:
      `A solution that varies with the seed, up to n=${withCommas(MAX_PLAIN_N)}, or n=${MAX_CONSTRAINED_N} with constraints. ` +
      "Null if there is none. Some boards are likelier than others; `sample` is uniform. " +
      `A problem that about ${SEARCH_SECONDS} s of search does not settle fails with NOT_SOLVED.`,
  })
  @Price(({ problem }) => ({ fee: 5_000, sizes: { n: within(MAX_PLAIN_N, problem?.n) } }))
  @CacheControl(SETTLED)
  async randomBoard(
    @ProblemArg() input: ProblemInput,
    @Arg("seed", () => String, {
      nullable: true,
      description:
        "Any text. Within a release, the same seed gives the same board. Left out: a random one.",
    })
    seed: string | null | undefined,
    @Ctx() { solutionService, scope }: Context,
  ): Promise<BoardType | null> {
    if (seed == null) scope.cachePolicy?.restrict(UNSETTLED);
    const search = await solutionService.randomBoard(parseProblem(input), seed ?? randomUUID());
    if (search.isFinished) return search.board && new BoardType(search.board);
    throw new QueensideError(
      "NOT_SOLVED",
      "A short search found no board, and did not prove that there is none. " +
        "Try another seed, or search for longer with the mutation solve and the goal ONE.",
    );
  }
}
