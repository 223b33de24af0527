// The rules that a problem can have. Under all of them, no two queens share a row or a column.

interface RuleSet {
  description: string;
  /** As in "8 queens, no-touch rules". */
  label: string;
  /** How many squares far a queen attacks along a diagonal. */
  diagonalReach: number;
}

export const RULE_SETS = {
  CLASSIC: {
    description: "No two queens share a row, a column or a diagonal.",
    label: "classic rules",
    diagonalReach: Infinity,
  },
  NO_TOUCH: {
    description:
      "No two queens share a row or a column, or touch at a corner: the rule of the Queens region game.",
    label: "no-touch rules",
    diagonalReach: 1,
  },
} satisfies Record<string, RuleSet>;

export type Rules = keyof typeof RULE_SETS;

/** The kernels, and the tightest chunk encoding, work only where this holds. */
export function attacksWholeDiagonals(rules: Rules): boolean {
  return RULE_SETS[rules].diagonalReach === Infinity;
}
