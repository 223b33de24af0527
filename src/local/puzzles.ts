// The library's checker and puzzles. Each is loaded when it is first called, and runs on the
// caller's thread: its work is bounded.

import type { CheckReport } from "../check/tasks.js";
import type * as puzzleTasks from "../puzzles/tasks.js";
import type { Square } from "../queens/board.js";
import { parseChoice } from "../queens/constraints.js";
import { badInput } from "../queens/errors.js";
import type { Problem, ProblemInput } from "../queens/problem.js";
import { Board } from "./board.js";
import { readProblem } from "./options.js";

export interface AnalyzeOptions {
  /** The player's queens. */
  moves?: readonly Square[];
}

export interface Analysis extends Omit<ReturnType<typeof puzzleTasks.analyze>, "example"> {
  /** One completion, if any was found. */
  example: Board | null;
}

export interface PuzzleOptions {
  n: number;
  /** Any text, such as today's date. The same options give the same puzzle. */
  seed: string;
  /** Left out: PLACED_QUEENS. */
  kind?: puzzleTasks.PuzzleKind;
}

export interface Puzzle {
  problem: Problem;
  solution: Board;
}

function checkText(text: string, name: string): void {
  if (typeof text !== "string") throw badInput(`${name} must be a string.`, name);
}

/** Reads boards in any common notation, and says which are wrong, repeated or missing. */
export async function check(text: string, { n }: { n?: number } = {}): Promise<CheckReport> {
  checkText(text, "text");
  return (await import("../check/tasks.js")).checkText(text, n ?? null);
}

/** What follows from a player's moves: conflicts, completions, forced squares and a hint. */
export async function analyze(
  input: ProblemInput,
  { moves = [] }: AnalyzeOptions = {},
): Promise<Analysis> {
  const tasks = await import("../puzzles/tasks.js");
  const { example, ...analysis } = tasks.analyze(readProblem(input), moves);
  return { ...analysis, example: example && new Board(example) };
}

/** A problem with exactly one solution. */
export async function puzzle(options: PuzzleOptions): Promise<Puzzle> {
  if (typeof options !== "object" || options === null) {
    throw badInput('The options must be an object, such as { n: 8, seed: "today" }.');
  }
  const { n, seed, kind = "PLACED_QUEENS" } = options;
  checkText(seed, "seed");
  parseChoice(kind, ["PLACED_QUEENS", "BLOCKED_SQUARES", "REGIONS"], ["kind"]);
  const { solution, ...made } = (await import("../puzzles/tasks.js")).makePuzzle(n, kind, seed);
  return { ...made, solution: new Board(solution) };
}
