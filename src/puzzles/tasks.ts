// What request threads run for puzzle apps.

export { type Analysis, analyze, MAX_CONFLICTS, type Outcome } from "./analyze.js";
export type { Hint, HintAction } from "./hints.js";
export {
  makePuzzle,
  MAX_PUZZLE_N,
  MIN_PUZZLE_N,
  type Puzzle,
  type PuzzleKind,
} from "./make-puzzle.js";
