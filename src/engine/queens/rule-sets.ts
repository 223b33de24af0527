// The rules that a problem can have. Under all of them, no two queens share a row or a column.

/** How two queens in different rows and columns can attack each other. */
export type Attack = "DIAGONAL" | "KNIGHT_MOVE";

/** An attack at one distance, in all directions: so many squares one way, and so many across. */
interface Leap {
  /** The kernel looks back two columns, so neither is more than 2. */
  apart: readonly [number, number];
  kind: Attack;
}

interface RuleSet {
  description: string;
  /** As in "8 queens, no-touch rules". */
  label: string;
  /** Wrapped diagonals go on at the opposite edge. The kernel does not combine them with leaps. */
  diagonals: "none" | "straight" | "wrapped";
  leaps: readonly Leap[];
  /** The direct way to one solution of an empty board of any size, if there is one. */
  construction: "staircase" | "linear" | null;
}

export type Rules = "CLASSIC" | "NO_TOUCH" | "TOROIDAL" | "SUPERQUEEN";

export const RULE_SETS: Record<Rules, RuleSet> = {
  CLASSIC: {
    description: "No two queens share a row, a column or a diagonal.",
    label: "classic rules",
    diagonals: "straight",
    leaps: [],
    construction: "staircase",
  },
  NO_TOUCH: {
    description:
      "No two queens share a row or a column, or touch at a corner: the rule of the Queens region game.",
    label: "no-touch rules",
    diagonals: "none",
    leaps: [{ apart: [1, 1], kind: "DIAGONAL" }],
    construction: "staircase",
  },
  TOROIDAL: {
    description:
      "As CLASSIC, but the diagonals wrap around the board's edges. There are solutions only where n is divisible by neither 2 nor 3.",
    label: "toroidal rules",
    diagonals: "wrapped",
    leaps: [],
    construction: "linear",
  },
  SUPERQUEEN: {
    description:
      "As CLASSIC, but a queen also attacks as a knight does. After n=1, the first solutions are at n=10.",
    label: "superqueen rules",
    diagonals: "straight",
    leaps: [{ apart: [1, 2], kind: "KNIGHT_MOVE" }],
    construction: null,
  },
};

/** The attack between two queens on a board of n that share no row or column, if there is one. */
export function attackAt(rules: Rules, n: number, rows: number, columns: number): Attack | null {
  const { diagonals, leaps } = RULE_SETS[rules];
  if (diagonals !== "none" && rows === columns) return "DIAGONAL";
  if (diagonals === "wrapped" && rows + columns === n) return "DIAGONAL";
  for (const { apart, kind } of leaps) {
    if (apart[0] === rows ? apart[1] === columns : apart[0] === columns && apart[1] === rows) {
      return kind;
    }
  }
  return null;
}

/** The rows and columns apart of each leap, both ways round. */
export function leapDistances(rules: Rules): (readonly [rows: number, columns: number])[] {
  return RULE_SETS[rules].leaps.flatMap(({ apart: [a, b] }) =>
    (a === b ? [a] : [a, b]).map((rows) => [rows, a + b - rows] as const),
  );
}

/** True where every solution is a classic one too. */
export function hasDiagonals(rules: Rules): boolean {
  return RULE_SETS[rules].diagonals !== "none";
}

/** By Pólya's theorem, wrapped diagonals leave no solution where n shares a factor with 6. */
export function isImpossibleSize(rules: Rules, n: number): boolean {
  return RULE_SETS[rules].diagonals === "wrapped" && (n % 2 === 0 || n % 3 === 0);
}
