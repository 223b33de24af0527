// The library. It needs no database, and loads nothing of the server: docs/library.md.

export type { CheckReport } from "./engine/check/tasks.js";
export { Board } from "./engine/local/board.js";
export { count, findOne } from "./engine/local/jobs.js";
export type { Progress, RunOptions } from "./engine/local/options.js";
export { analyze, check, puzzle } from "./engine/local/puzzles.js";
export type {
  Analysis,
  AnalyzeOptions,
  CheckOptions,
  Puzzle,
  PuzzleOptions,
} from "./engine/local/puzzles.js";
export { randomBoard, type RandomBoardOptions } from "./engine/local/random-board.js";
export { solutions, type SolutionsOptions, solveNQueens } from "./engine/local/solutions.js";
export type { Deduction, DeductionStep, Difficulty } from "./engine/puzzles/tasks.js";
export type { Square } from "./engine/queens/board.js";
export { type ErrorCode, QueensideError } from "./engine/queens/errors.js";
export type { Problem, ProblemInput } from "./engine/queens/problem.js";
export type { Rules } from "./engine/queens/rule-sets.js";
export type { Symmetry } from "./engine/queens/symmetry.js";
