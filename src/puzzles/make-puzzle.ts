import { queensOf, type Square } from "../queens/board.js";
import { parseProblem, plainProblem, type Problem } from "../queens/problem.js";
import { Random } from "../queens/random.js";
import { badInput, overLimit, quote, QueensideError } from "../queens/errors.js";
import { Completer, type Completion } from "./completer.js";
import { RegionMap } from "./region-map.js";
import { allSquares, hasQueenOn } from "./squares.js";

export type PuzzleKind = "PLACED_QUEENS" | "BLOCKED_SQUARES" | "REGIONS";

export interface Puzzle {
  problem: Problem;
  solution: number[];
}

const MIN_PUZZLE_N = 5;
const MAX_PUZZLE_N = 12;

/** For each question about a draft. The hardest take a small part of it. */
const BUDGET = 20_000_000;
const MAX_ATTEMPTS = 20;

const GENERATORS: Record<PuzzleKind, (n: number, random: Random) => Puzzle> = {
  PLACED_QUEENS: placeQueens,
  BLOCKED_SQUARES: blockSquares,
  REGIONS: drawRegions,
};

export function makePuzzle(n: number, kind: PuzzleKind, seed: string): Puzzle {
  const range = `A puzzle's n is a whole number from ${MIN_PUZZLE_N} to ${MAX_PUZZLE_N}, not ${n}.`;
  if (!Number.isInteger(n) || n < MIN_PUZZLE_N) throw badInput(range, "n");
  if (n > MAX_PUZZLE_N) throw overLimit(range, "n");
  if (!Object.hasOwn(GENERATORS, kind)) {
    throw badInput(
      `kind is one of ${Object.keys(GENERATORS).join(", ")}, not ${quote(kind)}.`,
      "kind",
    );
  }
  const random = new Random(`${kind} ${n} ${seed}`);
  const puzzle = GENERATORS[kind](n, random);
  const count = new Completer(puzzle.problem, random).count({}, BUDGET);
  if (count === null) throw searchLimitReached();
  if (count !== 1)
    throw new Error(`A ${kind} puzzle with n=${n} came out with ${count} solutions.`);
  return puzzle;
}

function placeQueens(n: number, random: Random): Puzzle {
  const completer = new Completer(plainProblem(n), random);
  const solution = anySolution(completer);
  const queens = minimalClues(random.shuffled(queensOf(solution)), (clue, others) =>
    completer.find({ queens: others, blocked: [clue] }, BUDGET),
  );
  return { problem: parseProblem({ n, queens }), solution };
}

function blockSquares(n: number, random: Random): Puzzle {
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

/** Grows a region round each queen, then redraws borders to exclude the other solutions in turn. */
function drawRegions(n: number, random: Random): Puzzle {
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const solution = anySolution(new Completer(parseProblem({ n, rules: "NO_TOUCH" }), random));
    const map = new RegionMap(solution, random);
    for (let redraw = 0; redraw < n * n; redraw++) {
      const problem = parseProblem({ n, regions: map.rows(), rules: "NO_TOUCH" });
      const other = decided(new Completer(problem, random).findOther(solution, {}, BUDGET));
      if (!other) return { problem, solution };
      if (!map.exclude(other)) break;
    }
  }
  throw searchLimitReached();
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
