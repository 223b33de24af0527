import { deduce } from "../../src/engine/puzzles/tasks.js";

const NEEDS = {
  LAST_SQUARE: "EASY",
  WOULD_EMPTY: "EASY",
  CONFINED: "MEDIUM",
  CONTRADICTION: "HARD",
};

/** Follows the deductions from a position until none is left, as a player would. */
export function play(problem, startMoves = [], startMarks = []) {
  const [moves, marks, steps] = [[...startMoves], [...startMarks], []];
  for (let step; (step = deduce(problem, moves, marks));) {
    steps.push(step);
    if (step.place) moves.push(step.place);
    marks.push(...step.ruleOut);
    if (steps.length > problem.n ** 2) throw new Error("The deductions go round in a circle.");
  }
  const rows = new Set([...problem.queens, ...moves].map(({ row }) => row));
  const hardest = Object.keys(NEEDS).findLast((name) => steps.some((s) => s.technique === name));
  return { steps, difficulty: rows.size === problem.n ? NEEDS[hardest ?? "LAST_SQUARE"] : null };
}
