import { Arg, Ctx, Field, Int, ObjectType, Query, Resolver } from "type-graphql";
import type { Analysis } from "../../engine/puzzles/analyze.js";
import {
  LATEST_PUZZLE_VERSION,
  MAX_PUZZLE_N,
  MIN_PUZZLE_N,
  type Puzzle,
} from "../../engine/puzzles/make-puzzle.js";
import type { Deduction, Difficulty, Hint, PuzzleKind } from "../../engine/puzzles/tasks.js";
import type { Square } from "../../engine/queens/board.js";
import { parseSquares } from "../../engine/queens/constraints.js";
import { hasCode } from "../../engine/queens/errors.js";
import {
  MAX_CONSTRAINED_N,
  parseProblem,
  type Problem,
  type ProblemInput,
} from "../../engine/queens/problem.js";
import type { Conflict, Outcome } from "../../engine/queens/rules.js";
import { CacheControl, SETTLED } from "../cache-hints.js";
import type { Context } from "../context.js";
import { perRow, Price, within } from "../guard/prices.js";
import { BoardType, ConflictType, SquareType } from "./board.js";
import { DeductionType, DifficultyEnum } from "./deduction.js";
import { HintActionEnum, OutcomeEnum, PuzzleKindEnum } from "./enums.js";
import { ProblemArg } from "./problem-input.js";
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

/** The arguments of `deduce` and `findWrongMarks`. */
type Position = [problem: Problem, moves: Square[], marks: Square[]];

function nullIfUnavailable(error: unknown): null {
  if (hasCode(error, "UNAVAILABLE", "TIMED_OUT")) return null;
  throw error;
}

@ObjectType("Analysis", { description: "What follows from a position." })
class AnalysisType {
  @Field(() => OutcomeEnum, { description: "Whether the position can be completed." })
  outcome!: Outcome;

  @Field(() => [ConflictType], { description: "The rules that the queens on the board break." })
  @Price((_, { n }) => ({ items: Math.min(n ** 3, 2_500) }))
  conflicts!: readonly Conflict[];

  @Field(() => BigIntScalar, {
    nullable: true,
    description:
      "The ways to complete the position. Null where a short search cannot count them, and no finished job's list tells.",
  })
  async completions(@Ctx() { solutionService, scope }: Context): Promise<bigint | null> {
    if (this.#completions !== null) return this.#completions;
    const [problem, moves] = this.#position;
    const position = parseProblem({ ...problem, queens: [...problem.queens, ...moves] });
    // The rest of an analysis needs no database, and stays good while that is out of reach.
    return scope.enqueue(() => solutionService.countFromJobs(position)).catch(nullIfUnavailable);
  }

  @Field(() => BoardType, { nullable: true, description: "One completion, if any was found." })
  example!: BoardType | null;

  @Field(() => [SquareType], {
    nullable: true,
    description:
      "Empty squares that hold a queen in every completion. Null where finding them takes a job.",
  })
  @Price(perRow)
  forced!: readonly Square[] | null;

  @Field(() => HintType, {
    nullable: true,
    description: "Null when the board is solved, or when no move can help.",
  })
  hint!: Hint | null;

  readonly #completions: bigint | null;
  readonly #position: Position;

  constructor({ example, completions, ...analysis }: Analysis, position: Position) {
    Object.assign(this, analysis, { example: example && new BoardType(example) });
    this.#completions = completions;
    this.#position = position;
  }

  @Field(() => String, {
    nullable: true,
    description: "Says so where regions have no solution only because `rules` is CLASSIC.",
  })
  @Price({ fee: 5_000 })
  rulesHint(@Ctx() { puzzles, scope }: Context): Promise<string | null> {
    return scope.enqueue(() => puzzles.rulesHint(this.#position[0]));
  }

  @Field(() => DeductionType, {
    nullable: true,
    description:
      "The simplest step that follows from the moves and marks. Null if no solution fits them all, or if the techniques find no step.",
  })
  @Price((_, { n }) => ({ fee: n > 12 ? 100_000 : 2_000 }))
  deduction(@Ctx() { puzzles, scope }: Context): Promise<Deduction | null> {
    return scope.enqueue(() => puzzles.deduce(...this.#position));
  }

  @Field(() => [SquareType], {
    description:
      "The marks on squares that hold a queen in every completion. Empty unless the outcome is SOLVABLE.",
  })
  @Price((_, { n }) => ({ fee: n > 12 ? 50_000 : 1_000, items: n }))
  wrongMarks(@Ctx() { puzzles, scope }: Context): Promise<Square[]> {
    return scope.enqueue(() => puzzles.findWrongMarks(...this.#position));
  }
}

@ObjectType("Puzzle", { description: "A problem with exactly one solution." })
class PuzzleType {
  @Field(() => ProblemType, { description: "What the player is given." })
  readonly problem: ProblemType;

  @Field(() => BoardType, { description: "The one solution." })
  readonly solution: BoardType;

  @Field(() => Int, {
    description:
      "The generator that made it. With this `version` and the same other arguments, every later release gives this puzzle.",
  })
  readonly version: number;

  readonly #problem: Problem;

  constructor({ problem, solution, version }: Puzzle) {
    this.problem = new ProblemType(problem);
    this.solution = new BoardType(solution);
    this.version = version;
    this.#problem = problem;
  }

  @Field(() => DifficultyEnum, {
    nullable: true,
    description: "How hard it is to reason out. Null where the techniques do not solve it.",
  })
  @Price({ fee: 5_000 })
  difficulty(@Ctx() { puzzles, scope }: Context): Promise<Difficulty | null> {
    return scope.enqueue(() => puzzles.difficultyOf(this.#problem));
  }
}

@Resolver()
export class PuzzleResolver {
  @Query(() => AnalysisType, {
    nullable: true,
    description:
      "What follows from a player's `moves`: conflicts, completions, forced squares, a hint and the next deduction. A hint never removes one of the problem's own queens.",
  })
  @Price(({ problem }) => {
    const n = within(MAX_CONSTRAINED_N, problem?.n);
    return { fee: n > 12 ? 50_000 : 5_000, sizes: { n } };
  })
  async analyze(
    @ProblemArg() input: ProblemInput,
    @Arg("moves", () => [SquareType], { nullable: true, description: "The player's queens." })
    moves: Square[] | null | undefined,
    @Arg("marks", () => [SquareType], {
      nullable: true,
      description:
        "The squares that the player has crossed out. Only `deduction` and `wrongMarks` depend on them.",
    })
    marks: Square[] | null | undefined,
    @Ctx() { puzzles }: Context,
  ): Promise<AnalysisType> {
    const problem = parseProblem(input);
    const position: Position = [
      problem,
      moves ?? [],
      parseSquares(marks ?? [], problem.n, "marks"),
    ];
    return new AnalysisType(await puzzles.analyze(problem, moves ?? []), position);
  }

  @Query(() => PuzzleType, {
    nullable: true,
    description:
      "A puzzle with exactly one solution. The same arguments, with a `version`, give the same puzzle in every release.",
  })
  @Price(({ n, kind }: { n: number; kind: PuzzleKind }) => {
    const isSlow = n > 9 && kind === "REGIONS";
    return { fee: isSlow ? 150_000 : 50_000, sizes: { n: 12, squares: 144 } };
  })
  @CacheControl(SETTLED)
  async puzzle(
    @Arg("n", () => Int, { description: `From ${MIN_PUZZLE_N} to ${MAX_PUZZLE_N}.` }) n: number,
    @Arg("kind", () => PuzzleKindEnum, { defaultValue: "PLACED_QUEENS", description: "Its clues." })
    kind: PuzzleKind,
    @Arg("seed", () => String, { description: "Any text, such as today's date." }) seed: string,
    @Arg("difficulty", () => DifficultyEnum, {
      nullable: true,
      description:
        "Makes a puzzle of just this difficulty. For the kind REGIONS. Left out: the seed picks one.",
    })
    difficulty: Difficulty | null | undefined,
    @Arg("version", () => Int, {
      nullable: true,
      description: `Pins the generator: from 1 to ${LATEST_PUZZLE_VERSION}. REGIONS has no version 1. Left out: the latest.`,
    })
    version: number | null | undefined,
    @Ctx() { puzzles }: Context,
  ): Promise<PuzzleType> {
    return new PuzzleType(await puzzles.makePuzzle(n, kind, seed, { difficulty, version }));
  }
}
