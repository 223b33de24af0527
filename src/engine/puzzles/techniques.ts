// The ways in which a player reasons, from the simplest. None of them looks at a solution. Closing
// a square never stops a technique from reaching a conclusion, so whether some techniques solve a
// puzzle does not depend on the order of their steps.

import type { Candidates, Step } from "./candidates.js";
import { confined } from "./confined.js";

type Finder = (candidates: Candidates) => Step | null;

export type Difficulty = "EASY" | "MEDIUM" | "HARD";

/** The techniques that a puzzle of each difficulty may need. */
const FINDERS: Record<Difficulty, Finder[]> = {
  EASY: [lastSquare, wouldEmpty],
  MEDIUM: [lastSquare, wouldEmpty, confined],
  HARD: [lastSquare, wouldEmpty, confined, contradiction],
};

export const DIFFICULTIES = Object.keys(FINDERS) as Difficulty[];

/** For one CONTRADICTION, where a step counts as n³. No board up to n=12 can use it all. */
const CONTRADICTION_BUDGET = 100_000_000;

/** The simplest step. The position must have a solution. */
export function nextStep(candidates: Candidates, hardest: Difficulty): Step | null {
  return firstStep(candidates, FINDERS[hardest]);
}

/** Takes every step that follows, and says whether that fills the board. */
export function solveBy(candidates: Candidates, hardest: Difficulty): boolean {
  const harder = FINDERS[hardest].slice(FINDERS.EASY.length);
  while (takeEasySteps(candidates) && !candidates.isSolved) {
    const step = firstStep(candidates, harder);
    if (!step) break;
    candidates.apply(step);
  }
  return candidates.isSolved;
}

function firstStep(candidates: Candidates, finders: Finder[]): Step | null {
  for (const find of finders) {
    const step = find(candidates);
    if (step) return step;
  }
  return null;
}

/** Takes them as they come, which is far quicker than simplest first. False if a group is emptied. */
function takeEasySteps(candidates: Candidates): boolean {
  for (let hasChanged = true; hasChanged;) {
    hasChanged = false;
    for (const group of candidates.groups) {
      const squares = candidates.squaresIn(group);
      if (squares.length === 0) {
        if (candidates.groups.includes(group)) return false;
      } else if (squares.length === 1) {
        candidates.place(squares[0]);
        hasChanged = true;
      } else {
        for (const square of candidates.attackersOf(group, squares)) {
          candidates.close(square);
          hasChanged = true;
        }
      }
    }
  }
  return true;
}

function lastSquare(candidates: Candidates): Step | null {
  // Regions are numbered last, and a player sees their last square soonest.
  for (const group of candidates.groups.toReversed()) {
    const squares = candidates.squaresIn(group);
    if (squares.length > 1) continue;
    return { technique: "LAST_SQUARE", groups: [group], place: squares[0], ruleOut: [] };
  }
  return null;
}

/** The group with the fewest squares makes the argument that is easiest to check. */
function wouldEmpty(candidates: Candidates): Step | null {
  let best: Step | null = null;
  let fewest = Infinity;
  for (const group of candidates.groups.toReversed()) {
    const squares = candidates.squaresIn(group);
    const ruleOut = squares.length < fewest ? candidates.attackersOf(group, squares) : [];
    if (ruleOut.length === 0) continue;
    best = { technique: "WOULD_EMPTY", groups: [group], ruleOut };
    fewest = squares.length;
  }
  return best;
}

/** A queen supposed on `square`, the steps that have followed from it, and where they have led. */
export interface Trial {
  square: number;
  steps: Step[];
  position: Candidates;
}

export type Contradiction = Step & { chain: Step[] };

export function supposeEach(candidates: Candidates): Trial[] {
  return candidates.openSquares().map((square) => {
    const position = candidates.copy();
    position.place(square);
    return { square, steps: [], position };
  });
}

/** Supposes a queen on each open square, and advances all in turns, so that a short chain wins. */
function contradiction(candidates: Candidates): Step | null {
  let stepsRemaining = CONTRADICTION_BUDGET / candidates.grid.n ** 3;
  let trials = supposeEach(candidates);

  while (trials.length > 0) {
    const [shortest] = trials
      .flatMap((trial) => refutation(candidates, trial) ?? [])
      .sort((a, b) => a.chain.length - b.chain.length);
    if (shortest) return shortest;
    trials = trials.filter(({ steps, position }) => {
      const step = stepsRemaining-- > 0 && nextStep(position, "MEDIUM");
      if (!step) return false;
      steps.push(step);
      position.apply(step);
      return true;
    });
  }
  return null;
}

/** If the trial has left a group no square: that conclusion, with only the steps that it needs. */
export function refutation(start: Candidates, trial: Trial): Contradiction | null {
  const { square, steps, position } = trial;
  const emptied = position.emptyGroup();
  if (emptied === undefined) return null;

  const positions = [start.copy()];
  positions[0].place(square);
  for (const [index, step] of steps.entries()) {
    positions.push(positions[index].copy());
    positions[index + 1].apply(step);
  }
  // Going backwards, a step is needed if it closes a square that a later one needs closed.
  const needed = new Set(start.squaresIn(emptied));
  const chain: Step[] = [];
  for (let index = steps.length - 1; index >= 0; index--) {
    const [step, before, after] = [steps[index], positions[index], positions[index + 1]];
    if (![...needed].some((other) => before.isOpen(other) && !after.isOpen(other))) continue;
    chain.unshift({ ...step, ruleOut: step.ruleOut.filter((other) => needed.has(other)) });
    for (const other of step.groups.flatMap((group) => start.squaresIn(group))) {
      if (!before.isOpen(other)) needed.add(other);
    }
  }
  return { technique: "CONTRADICTION", groups: [emptied], ruleOut: [square], chain };
}
