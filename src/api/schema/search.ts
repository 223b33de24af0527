// The queries that search on the spot, with no job and nothing stored.

import { randomUUID } from "node:crypto";
import { Arg, Ctx, Field, Int, ObjectType, Query, Resolver } from "type-graphql";
import { checkPageSize, DEFAULT_PAGE_SIZE, type PageInfo } from "../../engine/queens/relay.js";
import {
  boardCursorOf,
  parseSearchCursor,
  SEARCH_START,
  searchPageInfo,
} from "../../service/solutions/search-cursor.js";
import { QueensideError } from "../../engine/queens/errors.js";
import { type BoardRun, boardsOf } from "../../engine/queens/board.js";
import {
  checkEnumerable,
  MAX_CONSTRAINED_N,
  MAX_ENUMERATED_N,
  MAX_PLAIN_N,
  parseProblem,
  type ProblemInput,
} from "../../engine/queens/problem.js";
import { withCommas } from "../../engine/queens/wording.js";
import { RANDOM_SEARCH_SECONDS } from "../../engine/solver/one/random-board.js";
import { PAGE_SEARCH_SECONDS } from "../../engine/solver/search-page.js";
import { problemKey } from "../../service/store/job.js";
import { CacheControl, SETTLED, UNSETTLED } from "../cache-hints.js";
import type { Context } from "../context.js";
import type { PageValues } from "../fast-path/selection.js";
import { pageOfBoards, Price, searchCost, within } from "../guard/prices.js";
import { BoardPage } from "./board-page.js";
import { BoardType } from "./board.js";
import { ProblemArg } from "./problem-input.js";
import { PAGE_LIMIT, PageInfoType } from "./relay.js";

@ObjectType({ description: "A page of boards that were searched for, ascending by their columns." })
class SearchConnection extends BoardPage {
  @Field(() => PageInfoType, {
    description:
      "`hasNextPage` is false only once the search has reached the end. Go on from `endCursor`, " +
      "which an empty page has too, and which may lie further on than the last edge's cursor.",
  })
  readonly pageInfo: PageInfo;

  constructor(run: BoardRun, values: PageValues, pageInfo: PageInfo) {
    super(run, values);
    this.pageInfo = pageInfo;
  }
}

@Resolver()
export class SearchResolver {
  @Query(() => SearchConnection, {
    nullable: true,
    description:
      `Pages forward through any problem up to n=${MAX_ENUMERATED_N} with no job: the same boards, order and indexes as \`solutions\`. ` +
      `A page searches for about ${PAGE_SEARCH_SECONDS} s at most. At that limit it comes back short, or empty, with \`hasNextPage\` true and an \`endCursor\` further on.`,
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
      description: "Start after this cursor, which `searchSolutions` gave for the same problem.",
    })
    after: string | null | undefined,
    @Ctx() { searcher, scope }: Context,
  ): Promise<SearchConnection> {
    const problem = parseProblem(input);
    checkEnumerable(problem, "listing", "Ask randomBoard for one board.");
    const size = checkPageSize(first ?? DEFAULT_PAGE_SIZE, "first");
    const key = problemKey(problem);
    const start = after == null ? SEARCH_START : parseSearchCursor(key, problem.n, after);

    const page = await searcher.searchPage(problem, start.from, size);
    scope.charge(searchCost(page.seconds));
    const boards = boardsOf(page.boards, problem.n);
    const cursorAt = (position: number): string =>
      boardCursorOf(key, boards[position], start.index + position);
    const values = { n: problem.n, firstIndex: start.index, cursorAt };
    return new SearchConnection(page.boards, values, searchPageInfo(key, start, boards, page));
  }

  @Query(() => BoardType, {
    nullable: true,
    description:
      `A solution that varies with the seed, up to n=${withCommas(MAX_PLAIN_N)}, or n=${MAX_CONSTRAINED_N} with constraints. ` +
      "Null if there is none. Some boards are likelier than others; `sample` is uniform. " +
      `A problem that about ${RANDOM_SEARCH_SECONDS} s of search does not settle fails with NOT_SOLVED.`,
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
    @Ctx() { searcher, scope }: Context,
  ): Promise<BoardType | null> {
    if (seed == null) scope.cachePolicy?.restrict(UNSETTLED);
    const search = await searcher.findRandomBoard(parseProblem(input), seed ?? randomUUID());
    scope.charge(searchCost(search.seconds));
    if (search.isFinished) return search.board && new BoardType(search.board);
    throw new QueensideError(
      "NOT_SOLVED",
      "A short search found no board, and did not prove that there is none. " +
        "Try another seed, or search for longer with the mutation solve and the goal ONE.",
    );
  }
}
