import type { GraphQLResolveInfo } from "graphql";
import { Ctx, Field, Info, ObjectType } from "type-graphql";
import { boardsOf } from "../../engine/queens/board.js";
import type { PageInfo } from "../../engine/queens/relay.js";
import type { Page } from "../../service/solutions/page.js";
import type { Context } from "../context.js";
import { boardListJson } from "../fast-path/board-json.js";
import { piecesOfItem } from "../fast-path/selection.js";
import { perPage, Price } from "../guard/prices.js";
import { BoardType } from "./board.js";
import { PageInfoType } from "./relay.js";
import { BigIntScalar } from "./scalars.js";

@ObjectType("SolutionEdge", { description: "A board, with its place in the list." })
class SolutionEdge {
  @Field(() => String, {
    description:
      "Stays valid whatever jobs come and go, in `solutions`, `searchSolutions` and `solutionStream`.",
  })
  cursor!: string;

  @Field(() => BigIntScalar, { description: "The board's position in the whole list, from 0." })
  index!: number;

  @Field(() => BoardType, { description: "The board." })
  node!: BoardType;
}

/** What every connection of boards has. */
@ObjectType()
export abstract class BoardPage {
  constructor(protected readonly page: Page) {}

  @Field(() => [SolutionEdge], { description: "The boards, with their cursors and indexes." })
  @Price(perPage)
  edges(@Ctx() context: Context, @Info() info: GraphQLResolveInfo): SolutionEdge[] {
    const { firstIndex, cursors } = this.page;
    return this.#boardsToComplete(context, info).map((board, position) => ({
      cursor: cursors.ofBoard(board, firstIndex + position),
      index: firstIndex + position,
      node: new BoardType(board),
    }));
  }

  @Field(() => [BoardType], { description: "The boards alone." })
  @Price(perPage)
  nodes(@Ctx() context: Context, @Info() info: GraphQLResolveInfo): BoardType[] {
    return this.#boardsToComplete(context, info).map((board) => new BoardType(board));
  }

  @Field(() => PageInfoType, {
    description:
      "`hasNextPage` is false only at the list's true end. Where boards are scarce, a page that is searched for may be short, or empty. " +
      "Go on from `endCursor`, which such a page has too, and which may lie further on than the last edge's cursor.",
  })
  get pageInfo(): PageInfo {
    return this.page.pageInfo;
  }

  /** None, where the field can be written as raw JSON. */
  #boardsToComplete({ scope }: Context, info: GraphQLResolveInfo): Uint8Array[] {
    const { boards, list } = this.page;
    const { n } = list.problem;
    const item = boards.length > 0 && piecesOfItem(info, this.page);
    if (!item) return boardsOf(boards, n);
    scope.rawJson.push({ path: info.path, bytes: boardListJson(item, boards, n) });
    return [];
  }
}
