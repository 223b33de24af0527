// Puts a step into words. Rows and columns are named by ordinals, from the top and from the left,
// which read the same whether an app numbers them from 0 or from 1. A region has no name that every
// app shows, so a deduction's reason names it by its highlight or by one of its squares. Its steps are
// for an app that draws them, and shows the regions' letters.

import { REGION_LABELS } from "../queens/regions.js";
import { listed } from "../queens/wording.js";
import type { Candidates, Step } from "./candidates.js";

const GROUP_KINDS = ["row", "column", "region"];

/** A CONTRADICTION opens with the move to make, or its supposed queen would read as that move. */
export function supposition({ length }: number[]): string {
  return length === 1
    ? "Cross out this square. Suppose that a queen stood on it."
    : `Cross out these ${length} squares. Suppose that a queen stood on one of them.`;
}

export class Wording {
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
          supposition(ruleOut),
          ...chain.map((link) => this.#link(link)),
          `That would leave no square for ${this.#groups(groups)}, which needs a queen.`,
        ].join(" ");
    }
  }

  /** For a link whose squares are drawn, and so need no names. */
  drawnLink({ groups, place, within, ruleOut }: Step): string {
    if (place !== undefined)
      return `Then ${this.named(groups)} has only this square for its queen.`;
    const out = `Then ${ruleOut.length > 1 ? `these ${ruleOut.length} squares are` : "this square is"} out`;
    return within
      ? `${out}, as ${this.named(groups)} fill ${this.named(within)}.`
      : `${out}, to leave a square for ${this.named(groups)}.`;
  }

  /** "the 2nd and 5th rows", or "regions B and E". */
  named(groups: number[]): string {
    if (this.#kind(groups) !== "region") return this.#groups(groups);
    const { n } = this.candidates.grid;
    const letters = groups.toSorted((a, b) => a - b).map((group) => REGION_LABELS[group % n]);
    return `${plural("region", groups)} ${listed(letters)}`;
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

/** [0, 2] as "1st and 3rd". */
function ordinals(indexes: number[]): string {
  const suffixes: Record<string, string> = { one: "st", two: "nd", few: "rd", other: "th" };
  const rules = new Intl.PluralRules("en", { type: "ordinal" });
  const ranks = indexes.map((index) => index + 1).sort((a, b) => a - b);
  return listed(ranks.map((rank) => `${rank}${suffixes[rules.select(rank)]}`));
}
