import { Arg, Field, InputType, Int } from "type-graphql";
import type { Square } from "../../engine/queens/board.js";
import type { ProblemInput } from "../../engine/queens/problem.js";
import type { Rules } from "../../engine/queens/rule-sets.js";
import { SYMMETRIES, type Symmetry } from "../../engine/queens/symmetry.js";
import { SquareType } from "./board.js";
import { defineEnum, RulesEnum } from "./enums.js";

export const SymmetryEnum = defineEnum(
  "Symmetry",
  "A turn that leaves a board unchanged.",
  SYMMETRIES,
);

@InputType("ProblemInput", {
  description: "A board to fill. The order and repetition of its squares make no difference.",
})
export class ProblemInputType implements ProblemInput {
  @Field(() => Int, { description: "The number of rows, columns and queens." })
  n!: number;

  @Field(() => [SquareType], {
    nullable: true,
    description: "Squares that must hold a queen.",
  })
  queens?: Square[] | null;

  @Field(() => [SquareType], { nullable: true, description: "Squares that must stay empty." })
  blocked?: Square[] | null;

  @Field(() => [String], {
    nullable: true,
    description:
      "One string per row and one character per square. Each of the n regions must hold one queen.",
  })
  regions?: string[] | null;

  @Field(() => RulesEnum, {
    nullable: true,
    description: "When queens attack. Required with `regions`. Otherwise, left out: CLASSIC.",
  })
  rules?: Rules | null;

  @Field(() => Boolean, {
    defaultValue: false,
    description:
      "Keep only the boards that come first among their own rotations and reflections. The other constraints play no part in that comparison: they pick among those boards.",
  })
  fundamental!: boolean;

  @Field(() => SymmetryEnum, {
    nullable: true,
    description:
      "Keep only the boards that this turn leaves unchanged. Only those are searched, so far larger sizes are in reach.",
  })
  symmetry?: Symmetry | null;
}

export const ProblemArg = (): ReturnType<typeof Arg> =>
  Arg("problem", () => ProblemInputType, { description: "The board and its constraints." });
