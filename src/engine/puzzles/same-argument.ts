// One chain often rules out several squares, such as all that attack the same two. A player should
// hear it once.

import type { Candidates, Step } from "./candidates.js";

/** For a CONTRADICTION, the same step with every square for which its chain holds. */
export function withSameArgument(start: Candidates, step: Step): Step {
  const { chain, groups } = step;
  if (!chain) return step;
  const ruleOut = start.openSquares().filter((square) => {
    const position = start.copy();
    position.place(square);
    for (const link of chain) {
      if (!holds(position, link)) return false;
      position.apply(link);
    }
    return position.groups.includes(groups[0]) && position.squaresIn(groups[0]).length === 0;
  });
  return { ...step, ruleOut };
}

function holds(position: Candidates, { groups, place, within = [], ruleOut }: Step): boolean {
  const needsQueen = (group: number): boolean => position.groups.includes(group);
  if (![...groups, ...within].every(needsQueen)) return false;
  const squares = groups.flatMap((group) => position.squaresIn(group));
  if (place !== undefined) return squares.length === 1 && squares[0] === place;
  if (within.length > 0) {
    const inside = within.flatMap((group) => position.squaresIn(group));
    return [...squares, ...ruleOut].every((square) => inside.includes(square));
  }
  const attackers = squares.length > 0 ? position.attackersOf(groups[0], squares) : [];
  return ruleOut.every((square) => attackers.includes(square));
}
