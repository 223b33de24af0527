// What request threads run for puzzle apps.

export { analyze } from "./analyze.js";
export type { Hint } from "./hints.js";
export { makePuzzle, type PuzzleKind } from "./make-puzzle.js";

export const moduleUrl = import.meta.url;
