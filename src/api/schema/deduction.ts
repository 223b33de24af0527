import { Field, ObjectType } from "type-graphql";
import type { Deduction, DeductionStep, Difficulty } from "../../engine/puzzles/tasks.js";
import type { Square } from "../../engine/queens/board.js";
import { perRow, perSquare, Price } from "../guard/prices.js";
import { SquareType } from "./board.js";
import { defineEnum } from "./enums.js";

const TechniqueEnum = defineEnum<Deduction["technique"]>(
  "Technique",
  "A way to reason, from the simplest. A group is a row, a column or a region: each needs one queen.",
  {
    LAST_SQUARE: "A group has one square left, which takes its queen.",
    WOULD_EMPTY: "A queen on these squares would attack every square that a group has left.",
    CONFINED:
      "Some groups of one kind lie within as many groups of another, so the other squares of those are out.",
    CONTRADICTION:
      "A queen on this square would lead, by the simpler techniques, to a group with no square left.",
  },
);

export const DifficultyEnum = defineEnum<Difficulty>(
  "Difficulty",
  "The hardest technique that a puzzle needs.",
  {
    EASY: "LAST_SQUARE and WOULD_EMPTY solve it.",
    MEDIUM: "It needs CONFINED.",
    HARD: "It needs CONTRADICTION.",
  },
);

@ObjectType("DeductionStep", {
  description: "One step of a CONTRADICTION. What it places or rules out is only supposed.",
})
class DeductionStepType implements DeductionStep {
  @Field(() => SquareType, { nullable: true, description: "The queen that it adds, if any." })
  place!: Square | null;

  @Field(() => [SquareType], { description: "The squares that it closes for a later step." })
  @Price(perRow)
  ruleOut!: Square[];

  @Field(() => [SquareType], { description: "The squares of the groups that it rests on." })
  @Price(perRow)
  because!: Square[];

  @Field(() => String, {
    description:
      "One sentence, to show while `place` or `ruleOut` is drawn. It names a region by its letter in `Problem.regions`.",
  })
  reason!: string;
}

@ObjectType("Deduction", {
  description: "A step that a player can reason out. It places a queen or rules squares out.",
})
export class DeductionType implements Deduction {
  @Field(() => TechniqueEnum, { description: "The kind of argument." })
  technique!: Deduction["technique"];

  @Field(() => SquareType, {
    nullable: true,
    description: "The square that must hold a queen. Null if the step rules squares out.",
  })
  place!: Square | null;

  @Field(() => [SquareType], {
    description: "Squares that can hold no queen, and are not yet marked, blocked or attacked.",
  })
  @Price(perSquare)
  ruleOut!: Square[];

  @Field(() => [SquareType], {
    description: "The squares that the argument rests on. The reason calls them highlighted.",
  })
  @Price(perSquare)
  because!: Square[];

  @Field(() => String, { description: "The argument, in words for the player." })
  reason!: string;

  @Field(() => [DeductionStepType], {
    description:
      "A CONTRADICTION's argument, to number and draw. The first step supposes a queen, and the last names the group that is left no square. Empty for other techniques.",
  })
  @Price(perRow)
  steps!: DeductionStep[];
}
