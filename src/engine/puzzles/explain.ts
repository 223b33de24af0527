// Turns a step into what a player is shown: squares and words.

import type { Square } from "../queens/board.js";
import type { Candidates, Step, Technique } from "./candidates.js";
import { supposition, Wording } from "./wording.js";

export interface DeductionStep {
  place: Square | null;
  ruleOut: Square[];
  /** The squares that the argument rests on. */
  because: Square[];
  reason: string;
}

export interface Deduction extends DeductionStep {
  technique: Technique;
  /** A CONTRADICTION's argument, from the supposed queen to the empty group. Otherwise none. */
  steps: DeductionStep[];
}

/** `candidates` is the position before the step. */
export function explain(candidates: Candidates, step: Step): Deduction {
  const reason = new Wording(candidates).reason(step);
  return {
    technique: step.technique,
    ...onSquares(candidates, step, evidenceFor(candidates, step), reason),
    steps: step.chain ? stepsOf(candidates, step, step.chain) : [],
  };
}

function onSquares(
  { grid: { squares } }: Candidates,
  { place, ruleOut = [] }: Partial<Step>,
  because: number[],
  reason: string,
): DeductionStep {
  const toSquares = (numbers: number[]): Square[] =>
    [...new Set(numbers)].sort((a, b) => a - b).map((square) => squares[square]);
  return {
    place: place === undefined ? null : squares[place],
    ruleOut: toSquares(ruleOut),
    because: toSquares(because),
    reason,
  };
}

function stepsOf(start: Candidates, { groups, ruleOut }: Step, chain: Step[]): DeductionStep[] {
  const wording = new Wording(start);
  const position = start.copy();
  position.place(ruleOut[0]);
  const links = chain.map((link) => {
    const because = link.groups.flatMap((group) => position.squaresIn(group));
    position.apply(link);
    return onSquares(start, link, because, wording.drawnLink(link));
  });
  const ending = `That leaves no square for ${wording.named(groups)}, which needs a queen.`;
  return [
    onSquares(start, { place: ruleOut[0] }, [], supposition(ruleOut)),
    ...links,
    onSquares(start, {}, start.squaresIn(groups[0]), ending),
  ];
}

function evidenceFor(candidates: Candidates, { groups, chain = [], ruleOut }: Step): number[] {
  const openIn = (group: number): number[] => candidates.squaresIn(group);
  return [
    ...groups.flatMap(openIn),
    ...chain.flatMap((link) => link.place ?? link.groups.flatMap(openIn)),
  ].filter((square) => !ruleOut.includes(square));
}
