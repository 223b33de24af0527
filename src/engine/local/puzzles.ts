// The library's checker and puzzles. Each is loaded when it is first called, and runs on the
// caller's thread: its work is bounded.

import { type Format, FORMAT_NAMES } from "../queens/check-formats.js";
import type { CheckReport } from "../check/tasks.js";
import type * as puzzleTasks from "../puzzles/tasks.js";
import type { Square } from "../queens/board.js";
import { parseSquares } from "../queens/constraints.js";
import { badInput } from "../queens/errors.js";
import type { Problem, ProblemInput } from "../queens/problem.js";
import { Board } from "./board.js";
import { checkOptions, readProblem, toProblem } from "./options.js";

export interface CheckOptions {
  /** The size, where the text does not show it. */
  n?: number;
  /** The notation, where the text leaves it in doubt. */
  format?: Format;
}

export interface AnalyzeOptions {
  /** The player's queens. */
  moves?: readonly Square[];
  /** The squares that the player has crossed out. Only `deduction` and `wrongMarks` use them. */
  marks?: readonly Square[];
}

export interface Analysis extends Omit<ReturnType<typeof puzzleTasks.analyze>, "example"> {
  /** One completion, if any was found. */
  example: Board | null;
  /** The simplest step from the moves and marks, if one follows. It is worked out when first read. */
  readonly deduction: puzzleTasks.Deduction | null;
  /** The marks on squares that hold a queen in every completion. Worked out when first read. */
  readonly wrongMarks: Square[];
  /** Says so where regions have no solution only because `rules` is CLASSIC. */
  readonly rulesHint: string | null;
}

export interface PuzzleOptions extends puzzleTasks.PuzzleOptions {
  n: number;
  /** Any text, such as today's date. The same options give the same puzzle. */
  seed: string;
  /** Left out: PLACED_QUEENS. */
  kind?: puzzleTasks.PuzzleKind;
}

export interface Puzzle {
  problem: Problem;
  solution: Board;
  /** Null where the techniques do not solve it. */
  difficulty: puzzleTasks.Difficulty | null;
  /** With this version and the same other options, every later release gives this puzzle. */
  version: number;
}

function checkText(text: string, name: string): void {
  if (typeof text !== "string") throw badInput(`${name} must be a string.`, name);
}

/** Reads boards in any common notation, and says which are wrong, repeated or missing. */
export async function check(text: string, options: CheckOptions = {}): Promise<CheckReport> {
  checkText(text, "text");
  checkOptions(options, ["n", "format"]);
  const { n = null, format = null } = options;
  if (format !== null && !FORMAT_NAMES.includes(format))
    throw badInput(`format must be one of ${FORMAT_NAMES.join(", ")}.`, "format");
  return (await import("../check/tasks.js")).checkText(text, n, 0, format);
}

/** What follows from a player's moves: conflicts, completions, forced squares, hints and deductions. */
export async function analyze(
  input: ProblemInput,
  options: AnalyzeOptions = {},
): Promise<Analysis> {
  const problem = readProblem(input);
  checkOptions(options, ["moves", "marks"], toProblem);
  const { moves = [], marks = [] } = options;
  // These are copies, since the caller may go on to change its lists before it reads a field.
  const played = parseSquares(moves, problem.n, "moves");
  const crossed = parseSquares(marks, problem.n, "marks");
  const tasks = await import("../puzzles/tasks.js");
  const { example, ...analysis } = tasks.analyze(problem, played);
  let deduction: Analysis["deduction"] | undefined;
  let wrongMarks: Square[] | undefined;
  return {
    ...analysis,
    example: example && new Board(example),
    get deduction() {
      if (deduction === undefined) deduction = tasks.deduce(problem, played, crossed);
      return deduction;
    },
    get rulesHint() {
      return tasks.rulesHint(problem);
    },
    get wrongMarks() {
      return (wrongMarks ??= tasks.findWrongMarks(problem, played, crossed));
    },
  };
}

/** A problem with exactly one solution. */
export async function puzzle(options: PuzzleOptions): Promise<Puzzle> {
  checkOptions(options, ["n", "seed", "kind", "difficulty", "version"]);
  const { n, seed, kind = "PLACED_QUEENS" } = options;
  checkText(seed, "seed");
  const tasks = await import("../puzzles/tasks.js");
  const { solution, ...made } = tasks.makePuzzle(n, kind, seed, options);
  return { ...made, solution: new Board(solution), difficulty: tasks.difficultyOf(made.problem) };
}
