// Puts a step into words. Rows and columns are named by ordinals, from the top and from the left,
// which read the same whether an app numbers them from 0 or from 1. A region has no name that every
// app shows, so it is named by its highlight or by one of its squares.

import type { Square } from "../queens/board.js";
import type { Candidates, Step, Technique } from "./candidates.js";

export interface Deduction {
  technique: Technique;
  place: Square | null;
  ruleOut: Square[];
  /** The squares that the argument rests on. */
  because: Square[];
  reason: string;
}

const GROUP_KINDS = ["row", "column", "region"];

/** `candidates` is the position before the step. */
export function explain(candidates: Candidates, step: Step): Deduction {
  const { squares } = candidates.grid;
  const toSquares = (numbers: number[]): Square[] =>
    [...new Set(numbers)].sort((a, b) => a - b).map((square) => squares[square]);
  return {
    technique: step.technique,
    place: step.place === undefined ? null : squares[step.place],
    ruleOut: toSquares(step.ruleOut),
    because: toSquares(evidenceFor(candidates, step)),
    reason: new Wording(candidates).reason(step),
  };
}

function evidenceFor(candidates: Candidates, { groups, chain = [], ruleOut }: Step): number[] {
  const openIn = (group: number): number[] => candidates.squaresIn(group);
  return [
    ...groups.flatMap(openIn),
    ...chain.flatMap((link) => link.place ?? link.groups.flatMap(openIn)),
  ].filter((square) => !ruleOut.includes(square));
}

class Wording {
  constructor(readonly candidates: Candidates) {}

  reason({ technique, groups, within = [], ruleOut, chain = [] }: Step): string {
    const subject =
      this.#kind(groups) === "region"
        ? `the highlighted ${plural("region", groups)}`
        : this.#groups(groups);
    switch (technique) {
      case "LAST_SQUARE":
        return `This is the only square left in ${this.#kind(groups) === "region" ? "its region" : subject}, so it must hold the queen.`;
      case "WOULD_EMPTY":
        return `A queen on ${ruleOut.length === 1 ? "this square" : "any of these squares"} would attack every square left in ${subject}, which needs a queen of its own.`;
      case "CONFINED": {
        const outer = `${within.length} ${this.#kind(within)}s`;
        const named = this.#kind(within) === "region" ? `just ${outer}` : this.#groups(within);
        return `All the squares left in ${subject} lie in ${named}. Their ${groups.length} queens fill those ${outer}, so every other square there is out.`;
      }
      case "CONTRADICTION":
        return [
          "Suppose that a queen stood here.",
          ...chain.map((link) => this.#link(link)),
          `That would leave no square for ${this.#groups(groups)}, so no queen can stand here.`,
        ].join(" ");
    }
  }

  #link({ groups, place, within, ruleOut }: Step): string {
    if (place !== undefined) {
      return `Then a queen must go on ${this.#square(place)}, the last square left in its ${this.#kind(groups)}.`;
    }
    const out = `Then ${this.#squares(ruleOut)} must stay empty`;
    return within
      ? `${out}, as ${this.#groups(groups)} would fill ${this.#groups(within)}.`
      : `${out}, to leave a square for ${this.#groups(groups)}.`;
  }

  #kind([group]: number[]): string {
    return GROUP_KINDS[Math.floor(group / this.candidates.grid.n)];
  }

  /** "the 2nd and 5th rows", or "the region at the 1st square of the 3rd row". */
  #groups(groups: number[]): string {
    const kind = this.#kind(groups);
    if (kind === "region") {
      const firstSquares = groups.map((group) => this.candidates.squaresIn(group)[0]);
      return `the ${plural(kind, groups)} at ${this.#squares(firstSquares)}`;
    }
    const lines = groups.map((group) => group % this.candidates.grid.n);
    return `the ${ordinals(lines)} ${plural(kind, groups)}`;
  }

  #square(square: number): string {
    return this.#squares([square]);
  }

  /** "the 1st and 2nd squares of the 3rd row and the 1st square of the 4th row". */
  #squares(numbers: number[]): string {
    const squares = numbers.toSorted((a, b) => a - b).map((at) => this.candidates.grid.squares[at]);
    const phrases = [...new Set(squares.map(({ row }) => row))].map((row) => {
      const columns = squares.filter((square) => square.row === row).map(({ column }) => column);
      return `the ${ordinals(columns)} ${plural("square", columns)} of the ${ordinals([row])} row`;
    });
    return listed(phrases);
  }
}

const plural = (noun: string, items: number[]): string => (items.length > 1 ? `${noun}s` : noun);

const listed = (items: string[]): string => new Intl.ListFormat("en-GB").format(items);

/** [0, 2] as "1st and 3rd". */
function ordinals(indexes: number[]): string {
  const suffixes: Record<string, string> = { one: "st", two: "nd", few: "rd", other: "th" };
  const rules = new Intl.PluralRules("en", { type: "ordinal" });
  const ranks = indexes.map((index) => index + 1).sort((a, b) => a - b);
  return listed(ranks.map((rank) => `${rank}${suffixes[rules.select(rank)]}`));
}
