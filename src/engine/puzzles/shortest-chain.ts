// The CONTRADICTION that grades a puzzle always takes the simplest next step, which is quick but can
// wander. A player wants the shortest argument, so this tries every step from every supposed queen,
// breadth first. Where a level has too many positions, it keeps those with the fewest open squares.

import type { Candidates, Step } from "./candidates.js";
import { confined } from "./confined.js";
import { type Contradiction, refutation, supposeEach, type Trial } from "./techniques.js";

/** For one level, where a position counts as n². */
const LEVEL_BUDGET = 20_000;

/** For a CONTRADICTION, the one with the fewest steps that is found, which may be of another square. */
export function withShortestChain(start: Candidates, known: Step): Step {
  if (!known.chain) return known;
  const width = Math.floor(LEVEL_BUDGET / start.grid.n ** 2);
  let trials = supposeEach(start);
  for (let length = 1; length < known.chain.length; length++) {
    trials = nextLevel(tightest(trials, width));
    const [plainest] = trials
      .flatMap((trial) => refutation(start, trial) ?? [])
      .sort((a, b) => a.chain.length - b.chain.length || thingsNamed(a) - thingsNamed(b));
    if (plainest) return plainest;
  }
  return known;
}

function tightest(trials: Trial[], count: number): Trial[] {
  return trials
    .map((trial) => ({ trial, open: trial.position.openSquares().length }))
    .sort((a, b) => a.open - b.open)
    .slice(0, count)
    .map(({ trial }) => trial);
}

/** Steps in another order often lead to the same position, which is kept once. */
function nextLevel(trials: Trial[]): Trial[] {
  const reached = new Map<string, Trial>();
  for (const { square, steps, position: before } of trials) {
    for (const step of stepsFrom(before)) {
      const position = before.copy();
      position.apply(step);
      const key = `${square} ${position.open.join()}`;
      if (!reached.has(key)) reached.set(key, { square, steps: [...steps, step], position });
    }
  }
  return [...reached.values()];
}

function stepsFrom(position: Candidates): Step[] {
  const steps = position.groups.toReversed().flatMap((group): Step | [] => {
    const squares = position.squaresIn(group);
    if (squares.length === 1) {
      return { technique: "LAST_SQUARE", groups: [group], place: squares[0], ruleOut: [] };
    }
    const ruleOut = position.attackersOf(group, squares);
    return ruleOut.length > 0 ? { technique: "WOULD_EMPTY", groups: [group], ruleOut } : [];
  });
  return steps.concat(confined(position) ?? []);
}

function thingsNamed({ chain }: Contradiction): number {
  return chain.reduce((sum, { groups, ruleOut }) => sum + groups.length + ruleOut.length, 0);
}
