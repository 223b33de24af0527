// Everything that a problem can have besides n. Checking a problem, writing it as text,
// describing it and finding wider ones all go by this table.
// docs/contributing.md says what else a new entry needs.

import type { Square } from "./board.js";
import { badInput, quote } from "./errors.js";
import { parseRegions } from "./regions.js";
import { RULE_SETS, type Rules } from "./rule-sets.js";
import { SYMMETRIES, type Symmetry } from "./symmetry.js";
import { counted, listed } from "./wording.js";

export interface ConstraintValues {
  /** Squares that must hold a queen: in reading order and without repeats, as is `blocked`. */
  readonly queens: readonly Square[];
  /** Squares that must stay empty. */
  readonly blocked: readonly Square[];
  /** A string for each row, with a character for each square. Each region holds one queen. */
  readonly regions: readonly string[] | null;
  readonly rules: Rules;
  /** Keeps only the boards that come first among their own rotations and reflections. */
  readonly fundamental: boolean;
  /** Keeps only the boards that this turn leaves unchanged. */
  readonly symmetry: Symmetry | null;
}

export type ConstraintName = keyof ConstraintValues;

interface Constraint<Value> {
  /** Its name in a problem's text. Ids and stored jobs hold it, so it never changes. */
  textKey: string;
  /** The value that constrains nothing. */
  none: Value;
  /** True if the solutions of the empty board are only filtered, so its limits and solvers apply. */
  isFilter?: boolean;
  /** Checks a caller's value, and puts it in canonical form. */
  parse(this: void, value: NonNullable<Value>, n: number, field: string[]): Value;
  toText(this: void, value: NonNullable<Value>): string;
  fromText(this: void, text: string): Value;
  /**
   * From its text, the items that a wider problem may have for it: a filter picks this problem's boards
   * out of such a list. Null where a wider problem must have the very same, as no filter tests it.
   */
  implies: ((text: string) => string[]) | null;
  /** A few words for people, as in "8 queens, 2 placed". */
  describe(this: void, value: NonNullable<Value>): string;
}

export const itemsOf = (text: string): string[] => text.split(",");

const SQUARE_LIST: Omit<Constraint<readonly Square[]>, "textKey" | "describe"> = {
  none: [],
  implies: itemsOf,
  parse: (squares, n, field) => parseSquares(squares, n, ...field),
  toText: (squares) => squares.map(({ row, column }) => `${row}.${column}`).join(","),
  fromText: (text) =>
    text.split(",").map((square) => {
      const [row, column] = square.split(".").map(Number);
      return { row, column };
    }),
};

/** The order is that of a problem's text, so a new entry goes last. */
const CONSTRAINTS: { [Name in ConstraintName]: Constraint<ConstraintValues[Name]> } = {
  queens: { ...SQUARE_LIST, textKey: "q", describe: ({ length }) => `${length} placed` },
  blocked: {
    ...SQUARE_LIST,
    textKey: "b",
    describe: ({ length }) => `${counted(length, "square")} blocked`,
  },
  regions: {
    textKey: "regions",
    none: null,
    parse: (rows, n) => parseRegions(rows, n),
    toText: (rows) => rows.join(","),
    fromText: itemsOf,
    implies: null,
    describe: () => "regions",
  },
  rules: {
    textKey: "rules",
    none: "CLASSIC",
    parse: (rules, _, field) => parseChoice(rules, Object.keys(RULE_SETS) as Rules[], field),
    toText: (rules) => rules,
    fromText: (text) => text as Rules,
    implies: null,
    describe: (rules) => RULE_SETS[rules].label,
  },
  fundamental: {
    textKey: "fundamental",
    none: false,
    isFilter: true,
    parse: (value, _, field) => parseChoice(value, [true, false], field),
    toText: () => "1",
    fromText: () => true,
    implies: itemsOf,
    describe: () => "fundamental",
  },
  symmetry: {
    textKey: "symmetry",
    none: null,
    parse: (symmetry, _, field) =>
      parseChoice(symmetry, Object.keys(SYMMETRIES) as Symmetry[], field),
    toText: (symmetry) => symmetry,
    fromText: (text) => text as Symmetry,
    implies: (text) => (text === "QUARTER_TURN" ? [text, "HALF_TURN"] : [text]),
    describe: (symmetry) => SYMMETRIES[symmetry].label,
  },
};

/** The table as a list, for code that treats every constraint alike. */
export const CONSTRAINT_LIST = Object.entries(CONSTRAINTS).map(([name, constraint]) => ({
  name: name as ConstraintName,
  ...(constraint as Constraint<unknown>),
}));

type Entry = (typeof CONSTRAINT_LIST)[number];

/** The constraints that are in force in a problem or in a caller's input, with their values. */
export function constraintsOf(
  problem: Partial<Record<ConstraintName, unknown>>,
): (Entry & { value: NonNullable<unknown> })[] {
  const isEmptyList = (value: unknown): boolean => Array.isArray(value) && value.length === 0;
  const isInForce = ({ name, none }: Entry): boolean => {
    const value = problem[name] ?? none;
    return value !== none && !(isEmptyList(value) && isEmptyList(none));
  };
  return CONSTRAINT_LIST.filter(isInForce).map((entry) => ({
    ...entry,
    value: problem[entry.name]!,
  }));
}

/** For values that no GraphQL schema has checked, as the library's are. */
export function parseChoice<Value>(value: Value, choices: Value[], field: string[]): Value {
  if (choices.includes(value)) return value;
  const message = `${field.at(-1)} must be ${listed(choices.map(String), "disjunction")}, not ${quote(String(value))}.`;
  throw badInput(message, ...field);
}

/** Checks that the squares are on the board, and puts them in reading order without repeats. */
export function parseSquares(squares: readonly Square[], n: number, ...field: string[]): Square[] {
  const isSquare = (square?: Square): boolean =>
    typeof square?.row === "number" && typeof square.column === "number";
  // A copy, as `every` passes over the holes of a list.
  if (!Array.isArray(squares) || !Array.from<Square>(squares).every(isSquare)) {
    const message = `${field.at(-1)} must be a list of squares, such as [{ row: 0, column: 3 }].`;
    throw badInput(message, ...field);
  }
  const isOnBoard = (line: number): boolean => Number.isInteger(line) && line >= 0 && line < n;
  const positions = squares.map(({ row, column }: Square, index) => {
    if (isOnBoard(row) && isOnBoard(column)) return row * n + column;
    throw badInput(
      `Row ${row}, column ${column} is off the board: with n=${n} both run from 0 to ${n - 1}.`,
      ...field,
      String(index),
    );
  });
  return [...new Set(positions)]
    .sort((a, b) => a - b)
    .map((position) => ({ row: Math.floor(position / n), column: position % n }));
}
