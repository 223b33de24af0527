import type { GraphQLResolveInfo } from "graphql";
import { Ctx, Field, Info, ObjectType } from "type-graphql";
import { type BoardRun, boardsOf } from "../../engine/queens/board.js";
import type { Context } from "../context.js";
import { boardListJson } from "../fast-path/board-json.js";
import { type PageValues, piecesOfItem } from "../fast-path/selection.js";
import { perPage, Price } from "../guard/prices.js";
import { BoardType } from "./board.js";
import { BigIntScalar } from "./scalars.js";

@ObjectType("SolutionEdge", { description: "A board, with its place in the list." })
class SolutionEdge {
  @Field(() => String, {
    description: "Stays valid across restarts, servers and kinds of storage.",
  })
  cursor!: string;

  @Field(() => BigIntScalar, { description: "The board's position in the whole list, from 0." })
  index!: number;

  @Field(() => BoardType, { description: "The board." })
  node!: BoardType;
}

/** The `edges` and `nodes` of every connection of boards. */
@ObjectType()
export abstract class BoardPage {
  readonly #run: BoardRun;
  readonly #values: PageValues;

  constructor(run: BoardRun, values: PageValues) {
    this.#run = run;
    this.#values = values;
  }

  @Field(() => [SolutionEdge], { description: "The boards, with their cursors and indexes." })
  @Price(perPage)
  edges(@Ctx() context: Context, @Info() info: GraphQLResolveInfo): SolutionEdge[] {
    const { firstIndex, cursorAt } = this.#values;
    return this.#boardsToComplete(context, info).map((node, position) => ({
      cursor: cursorAt(position),
      index: firstIndex + position,
      node,
    }));
  }

  @Field(() => [BoardType], { description: "The boards alone." })
  @Price(perPage)
  nodes(@Ctx() context: Context, @Info() info: GraphQLResolveInfo): BoardType[] {
    return this.#boardsToComplete(context, info);
  }

  /** None, where the field can be written as raw JSON. */
  #boardsToComplete({ scope }: Context, info: GraphQLResolveInfo): BoardType[] {
    const { n } = this.#values;
    const item = this.#run.length > 0 && piecesOfItem(info, this.#run, this.#values);
    if (!item) return boardsOf(this.#run, n).map((board) => new BoardType(board));
    scope.rawJson.push({ path: info.path, bytes: boardListJson(item, this.#run, n) });
    return [];
  }
}
