import { Arg, Ctx, Field, Int, ObjectType, Query, Resolver } from "type-graphql";
import type { Hint, PuzzleKind } from "../../puzzles/tasks.js";
import type { Square } from "../../queens/board.js";
import { parseProblem, type ProblemInput } from "../../queens/problem.js";
import type { Conflict, Outcome } from "../../queens/rules.js";
import type { Context } from "../context.js";
import { BoardType, ConflictType, SquareType } from "./board.js";
import { HintActionEnum, OutcomeEnum, PuzzleKindEnum } from "./enums.js";
import { ProblemArg, SquareInputType } from "./problem-input.js";
import { ProblemType } from "./problem.js";
import { BigIntScalar } from "./scalars.js";

@ObjectType("Hint", { description: "A move that brings the player nearer to a solution." })
class HintType implements Hint {
  @Field(() => HintActionEnum, { description: "What to do." })
  action!: Hint["action"];

  @Field(() => SquareType, { description: "Where to do it." })
  square!: Square;

  @Field(() => String, { description: "Why, in words for the player." })
  reason!: string;
}

@ObjectType({ description: "What follows from a position." })
class Analysis {
  @Field(() => OutcomeEnum, { description: "Whether the position can be completed." })
  outcome!: Outcome;

  @Field(() => [ConflictType], { description: "The rules that the queens on the board break." })
  conflicts!: readonly Conflict[];

  @Field(() => BigIntScalar, {
    nullable: true,
    description: "The ways to complete the position. Null where counting them takes a job.",
  })
  completions!: bigint | null;

  @Field(() => BoardType, { nullable: true, description: "One completion, if any was found." })
  example!: BoardType | null;

  @Field(() => [SquareType], {
    nullable: true,
    description:
      "Empty squares that hold a queen in every completion. Null where finding them takes a job.",
  })
  forced!: readonly Square[] | null;

  @Field(() => HintType, {
    nullable: true,
    description: "Null when the board is solved, or when no move can help.",
  })
  hint!: Hint | null;
}

@ObjectType({ description: "A problem with exactly one solution." })
class Puzzle {
  @Field(() => ProblemType, { description: "What the player is given." })
  problem!: ProblemType;

  @Field(() => BoardType, { description: "The one solution." })
  solution!: BoardType;
}

@Resolver()
export class PuzzleResolver {
  @Query(() => Analysis, {
    nullable: true,
    description:
      "What follows from a player's `moves`: conflicts, completions, forced squares and a hint. A hint never removes one of the problem's own queens.",
  })
  async analyze(
    @ProblemArg() input: ProblemInput,
    @Arg("moves", () => [SquareInputType], { nullable: true, description: "The player's queens." })
    moves: Square[] | null | undefined,
    @Ctx() { puzzles }: Context,
  ): Promise<Analysis> {
    const { example, ...analysis } = await puzzles.analyze(parseProblem(input), moves ?? []);
    return { ...analysis, example: example && new BoardType(example) };
  }

  @Query(() => Puzzle, {
    nullable: true,
    description:
      "A puzzle with exactly one solution. Within a release, the same arguments give the same puzzle.",
  })
  async puzzle(
    @Arg("n", () => Int, { description: "From 5 to 12." }) n: number,
    @Arg("kind", () => PuzzleKindEnum, { defaultValue: "PLACED_QUEENS", description: "Its clues." })
    kind: PuzzleKind,
    @Arg("seed", () => String, { description: "Any text, such as today's date." }) seed: string,
    @Ctx() { puzzles }: Context,
  ): Promise<Puzzle> {
    const { problem, solution } = await puzzles.makePuzzle(n, kind, seed);
    return { problem: new ProblemType(problem), solution: new BoardType(solution) };
  }
}
