import { queensOf, type Square } from "../queens/board.js";
import { parseChoice } from "../queens/constraints.js";
import { badInput, overLimit, QueensideError } from "../queens/errors.js";
import { parseProblem, plainProblem, type Problem } from "../queens/problem.js";
import { Random } from "../queens/random.js";
import { Completer, type Completion } from "./completer.js";
import { gradedRegions } from "./graded-regions.js";
import { allSquares, hasQueenOn } from "./squares.js";
import { DIFFICULTIES, type Difficulty } from "./techniques.js";

export type PuzzleKind = "PLACED_QUEENS" | "BLOCKED_SQUARES" | "REGIONS";

export interface Puzzle {
  problem: Problem;
  solution: number[];
  version: number;
}

export interface PuzzleOptions {
  /** For REGIONS. Left out: the seed picks one. */
  difficulty?: Difficulty | null;
  /** Left out: the latest. */
  version?: number | null;
}

type Generated = Omit<Puzzle, "version">;

export const MIN_PUZZLE_N = 5;
export const MAX_PUZZLE_N = 12;
/** A version's puzzles never change. REGIONS has no version 1, and the other kinds are alike in both. */
export const LATEST_PUZZLE_VERSION = 2;

/** For each search. The hardest take a small part of it. */
const BUDGET = 20_000_000;

const GENERATORS: Record<
  PuzzleKind,
  (n: number, random: Random, seed: string, difficulty: Difficulty | null) => Generated | null
> = {
  PLACED_QUEENS: placeQueens,
  BLOCKED_SQUARES: blockSquares,
  REGIONS: (n, random, seed, difficulty) =>
    gradedRegions(n, difficulty ?? random.shuffled(DIFFICULTIES)[0], seed),
};

export function makePuzzle(
  n: number,
  kind: PuzzleKind,
  seed: string,
  { difficulty = null, version = null }: PuzzleOptions = {},
): Puzzle {
  version ??= LATEST_PUZZLE_VERSION;
  checkSizeAndKind(n, kind);
  checkOptions(kind, difficulty, version);
  const random = new Random(`${kind} ${n} ${seed}`);
  const puzzle = GENERATORS[kind](n, random, seed, difficulty);
  const count = puzzle && new Completer(puzzle.problem, random).count({}, BUDGET);
  if (!puzzle || count === null) throw searchLimitReached();
  if (count !== 1) {
    throw new Error(`A ${kind} puzzle with n=${n} came out with ${count} solutions.`);
  }
  return { ...puzzle, version };
}

function checkSizeAndKind(n: number, kind: PuzzleKind): void {
  const range = `A puzzle's n is a whole number from ${MIN_PUZZLE_N} to ${MAX_PUZZLE_N}, not ${n}.`;
  if (!Number.isInteger(n) || n < MIN_PUZZLE_N) throw badInput(range, "n");
  if (n > MAX_PUZZLE_N) throw overLimit(range, "n");
  parseChoice(kind, Object.keys(GENERATORS), ["kind"]);
}

function checkOptions(kind: PuzzleKind, difficulty: Difficulty | null, version: number): void {
  if (!Number.isInteger(version) || version < 1 || version > LATEST_PUZZLE_VERSION) {
    throw badInput(
      `version is a whole number from 1 to ${LATEST_PUZZLE_VERSION}, not ${JSON.stringify(version)}.`,
      "version",
    );
  }
  if (kind === "REGIONS" && version === 1) {
    throw badInput(
      `REGIONS has no version 1. Ask for version ${LATEST_PUZZLE_VERSION}.`,
      "version",
    );
  }
  if (difficulty === null) return;
  parseChoice(difficulty, DIFFICULTIES, ["difficulty"]);
  if (kind !== "REGIONS") {
    throw badInput(
      `difficulty is for the kind REGIONS, not ${kind}. Ask for that kind, or leave difficulty out.`,
      "difficulty",
    );
  }
}

function placeQueens(n: number, random: Random): Generated {
  const completer = new Completer(plainProblem(n), random);
  const solution = anySolution(completer);
  const queens = minimalClues(random.shuffled(queensOf(solution)), (clue, others) =>
    completer.find({ queens: others, blocked: [clue] }, BUDGET),
  );
  return { problem: parseProblem({ n, queens }), solution };
}

function blockSquares(n: number, random: Random): Generated {
  const completer = new Completer(plainProblem(n), random);
  const solution = anySolution(completer);
  const clues = random.shuffled(allSquares(n).filter((square) => !hasQueenOn(solution, square)));
  const blocked = minimalClues(clues, (clue, others) =>
    completer.find({ queens: [clue], blocked: others }, BUDGET),
  );
  return { problem: parseProblem({ n, blocked }), solution };
}

/**
 * Leaves out each clue in turn unless some board breaks it alone. That board goes on breaking it
 * alone as others are left out, so one pass leaves no clue to spare.
 */
function minimalClues(
  clues: Square[],
  findBreaking: (clue: Square, others: Square[]) => Completion,
): Square[] {
  return clues.reduce((kept, clue) => {
    const others = kept.filter((other) => other !== clue);
    return decided(findBreaking(clue, others)) ? kept : others;
  }, clues);
}

function anySolution(completer: Completer): number[] {
  const board = decided(completer.find({}, BUDGET));
  if (!board) throw new Error(`No solution was found for n=${completer.problem.n}.`);
  return board;
}

function decided(completion: Completion): number[] | null {
  if (completion === "UNKNOWN") throw searchLimitReached();
  return completion === "NONE" ? null : completion;
}

function searchLimitReached(): QueensideError {
  return new QueensideError(
    "TIMED_OUT",
    "The search for a puzzle with exactly one solution reached its limit. Try another seed.",
  );
}
