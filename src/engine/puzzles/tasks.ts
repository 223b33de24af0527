// What request threads run for puzzle apps.

export { analyze } from "./analyze.js";
export { deduce, difficultyOf, findWrongMarks } from "./deduce.js";
export type { Deduction, DeductionStep } from "./explain.js";
export type { Hint } from "./hints.js";
export { makePuzzle, type PuzzleKind, type PuzzleOptions } from "./make-puzzle.js";
export { rulesHint } from "./rules-hint.js";
export type { Difficulty } from "./techniques.js";

export const moduleUrl = import.meta.url;
