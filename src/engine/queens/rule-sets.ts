// The rules that a problem can have. Under all of them, no two queens share a row or a column.

interface RuleSet {
  description: string;
  /** As in "8 queens, no-touch rules". */
  label: string;
  /**
   * Whether two queens that share no row or column attack each other. Every search and check takes
   * its attacks from this. Boards are turned, so swapping the two arguments must change nothing.
   */
  attacks: (rowsApart: number, columnsApart: number) => boolean;
}

const shareDiagonal: RuleSet["attacks"] = (rowsApart, columnsApart) => rowsApart === columnsApart;

export const RULE_SETS = {
  CLASSIC: {
    description: "No two queens share a row, a column or a diagonal.",
    label: "classic rules",
    attacks: shareDiagonal,
  },
  NO_TOUCH: {
    description:
      "No two queens share a row or a column, or touch at a corner: the rule of the Queens region game.",
    label: "no-touch rules",
    attacks: (rowsApart, columnsApart) => rowsApart === 1 && columnsApart === 1,
  },
} satisfies Record<string, RuleSet>;

export type Rules = keyof typeof RULE_SETS;

/** Whole diagonals and nothing else: the only attacks that the kernels and the tightest encoding know. */
export function attacksWholeDiagonals(rules: Rules): boolean {
  return RULE_SETS[rules].attacks === shareDiagonal;
}

/** Each distance on a board of n at which queens attack, besides those along a row or a column. */
export function attackDistances(rules: Rules, n: number): [rows: number, columns: number][] {
  const distances: [number, number][] = [];
  for (let rows = 1; rows < n; rows++) {
    for (let columns = 1; columns < n; columns++) {
      if (RULE_SETS[rules].attacks(rows, columns)) distances.push([rows, columns]);
    }
  }
  return distances;
}
