import { Field, InputType, Int, ObjectType } from "type-graphql";
import { type Board, fenOf, queensOf, rowsOf, type Square } from "../../engine/queens/board.js";
import type { Conflict, ConflictKind } from "../../engine/queens/rules.js";
import { classSize } from "../../engine/queens/symmetry.js";
import { perRow, Price } from "../guard/prices.js";
import { ConflictKindEnum } from "./enums.js";

@ObjectType("Square", { description: "A square of the board." })
@InputType("SquareInput", { description: "A square of the board." })
export class SquareType implements Square {
  @Field(() => Int, { description: "From 0 at the top." })
  row!: number;

  @Field(() => Int, { description: "From 0 at the left." })
  column!: number;
}

@ObjectType("Conflict", { description: "A broken rule." })
export class ConflictType implements Conflict {
  @Field(() => ConflictKindEnum, { description: "Which rule." })
  kind!: ConflictKind;

  @Field(() => [SquareType], { description: "The queens that break it." })
  @Price({ items: 2 })
  squares!: readonly Square[];
}

@ObjectType("Board", { description: "One solution." })
export class BoardType {
  @Field(() => [Int], { description: "The column of each row's queen." })
  @Price(perRow)
  readonly columns: Board;

  constructor(columns: Board) {
    this.columns = columns;
  }

  @Field(() => Int, { description: "The number of rows, columns and queens." })
  get n(): number {
    return this.columns.length;
  }

  @Field(() => [String], {
    description: "One string per row: Q for the queen and a dot for an empty square.",
  })
  @Price((_, { n }) => ({ items: n * Math.ceil(n / 32) }))
  get rows(): string[] {
    return rowsOf(this.columns);
  }

  @Field(() => [SquareType], { description: "The queens' squares, from the top row down." })
  @Price(perRow)
  get queens(): Square[] {
    return queensOf(this.columns);
  }

  @Field(() => String, { description: "The piece placement field of Forsyth-Edwards notation." })
  @Price(perRow)
  get fen(): string {
    return fenOf(this.columns);
  }

  @Field(() => Int, {
    description: "How many distinct boards its rotations and reflections give: 1, 2, 4 or 8.",
  })
  @Price((_, { n }) => ({ fee: 2 * n }))
  get classSize(): number {
    return classSize(this.columns);
  }
}
