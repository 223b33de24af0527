// CONFINED: k groups of one kind lie within k groups of another. Trying every set of groups would
// take exponential time. Instead each inner group is matched with an outer group that it crosses.
// A confined set that holds one group must hold the match of every group that this one crosses, so
// following the matches from each group in turn finds all the smallest sets.

import type { Candidates, Step } from "./candidates.js";

const UNMATCHED = -1;

/** Two kinds of group, as the Grid numbers its families. Players see those with regions best. */
const PAIRS = [
  [2, 0],
  [2, 1],
  [0, 1],
];

/** The step with the fewest groups. */
export function confined(candidates: Candidates): Step | null {
  const squaresOf: number[][] = [];
  for (const group of candidates.groups) squaresOf[group] = candidates.squaresIn(group);
  let best: Step | null = null;
  for (const [a, b] of PAIRS) {
    if (a >= candidates.grid.families.length) continue;
    best = smallerStep(candidates, squaresOf, a, b, best);
    // Where k rows lie within k columns, the other columns lie within the other rows. So the other
    // way round can find a smaller set, but never the only one.
    if (best) best = smallerStep(candidates, squaresOf, b, a, best);
  }
  return best;
}

/** The smallest step that confines groups of the inner kind, or `best` if none is smaller. */
function smallerStep(
  { grid, groups: unfilled }: Candidates,
  squaresOf: number[][],
  innerKind: number,
  outerKind: number,
  best: Step | null,
): Step | null {
  const [inner, outer] = [grid.families[innerKind], grid.families[outerKind]];
  const innerGroups = unfilled.filter((group) => Math.floor(group / grid.n) === innerKind);
  const crossings: number[][] = [];
  for (const group of innerGroups) {
    const crossed: number[] = (crossings[group] = []);
    for (const square of squaresOf[group]) {
      if (!crossed.includes(outer[square])) crossed.push(outer[square]);
    }
  }
  const matches = maximumMatching(innerGroups, crossings, grid.groupCount);
  for (const start of innerGroups) {
    const limit = best?.groups.length ?? innerGroups.length;
    const within = confiningGroups(start, crossings, matches, limit);
    if (!within) continue;
    const groups = within.map((group) => matches[group]);
    const ruleOut: number[] = [];
    for (const group of within) {
      for (const square of squaresOf[group]) {
        if (!groups.includes(inner[square])) ruleOut.push(square);
      }
    }
    if (ruleOut.length > 0) best = { technique: "CONFINED", groups, within, ruleOut };
  }
  return best;
}

/** The outer groups of the smallest confined set that `start` leads to, if fewer than `limit`. */
function confiningGroups(
  start: number,
  crossings: number[][],
  matches: number[],
  limit: number,
): number[] | null {
  const within = crossings[start].slice();
  for (const group of within) {
    if (matches[group] === UNMATCHED || within.length >= limit) return null;
    for (const next of crossings[matches[group]]) if (!within.includes(next)) within.push(next);
  }
  return within;
}

/** Kuhn's algorithm. Gives each outer group's inner group. */
function maximumMatching(innerGroups: number[], crossings: number[][], size: number): number[] {
  const matches = new Array<number>(size).fill(UNMATCHED);
  const visitedBy = matches.slice();
  function augment(inner: number, start: number): boolean {
    for (const outer of crossings[inner]) {
      if (visitedBy[outer] === start) continue;
      visitedBy[outer] = start;
      if (matches[outer] !== UNMATCHED && !augment(matches[outer], start)) continue;
      matches[outer] = inner;
      return true;
    }
    return false;
  }
  for (const start of innerGroups) augment(start, start);
  return matches;
}
