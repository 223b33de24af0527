// Finds a grid's symbols, whatever they are: the queen is the one that stands once in a row.

import { tally } from "./entries.js";

/** Where the structure cannot show the queen, as on a tiny or a full board, these are queens. */
const USUAL_QUEEN = /^[Qq♛♕👑👸]$/u;

/** How a text draws its rows. */
export interface Style {
  /** The cells in a row, with the `left` and `right` ones that are labels or borders. */
  width: number;
  left: number;
  right: number;
  /** It ends in NUMBERED where each queen has a number of its own. */
  queen: string;
  /** Two, for a chequered board. */
  empties: string[];
  /** The queen's column in each row that showed this style. */
  columns: number[];
}

const NUMBERED = "\0";
const unnumbered = (cell: string): string => cell.replace(/[1-9]\d*$/, NUMBERED);
/** A shaded square has its shading on both sides of the queen, as in "/Q/". */
const unshaded = (cell: string): string =>
  cell.replace(/^([^\w\s.-])(?!\1)(.)(?:\1|(?<=[Q♛])[\\/])$/u, "$2");
const isQueen = (cell: string, queen: string): boolean =>
  unshaded(cell) === unshaded(queen) ||
  unnumbered(cell) === queen ||
  USUAL_QUEEN.test(unshaded(cell));
const USUAL = { width: 0, left: 0, right: 0, queen: "Q", empties: [".", "_", "-", "·"] };

export interface Row {
  width: number;
  queens: number[];
  /** Its text, where it holds something that is neither a queen nor an empty square. */
  garbled?: string;
  /** Its style's queen and empty square. */
  symbols?: string[];
}

/** Reads some cells in the style that leaves the fewest of them unexplained. */
export function rowOf(cells: string[], styles: Style[], isInBoard: boolean): Row | null {
  let [best, fewest]: [Row | null, number] = [null, Infinity];
  for (const { queen, empties, left, right, width } of [...styles, USUAL]) {
    const misfit = width === 0 ? 0.5 : Math.abs(width - cells.length);
    if (misfit > 1) continue;
    const squares = cells.slice(left, cells.length - right);
    const filled = [...squares.keys()].filter((at) => !empties.includes(squares[at]));
    const queens = filled.filter((at) => isQueen(squares[at], queen));
    const [size, foreign] = [squares.length, filled.length - queens.length];
    const isDots = styles.length === 0 && size > 3 && squares[0] === ".";
    const isEmpty = filled.length === 0 && (misfit === 0 || isInBoard || isDots);
    const isLong = size > (width === 0 ? 1 : 2) || isInBoard;
    const fits = isEmpty || (queens.length > 0 && foreign <= size / 4 && isLong);
    if (!fits || 2 * foreign + misfit >= fewest) continue;
    fewest = 2 * foreign + misfit;
    const symbols = [queen.replace(NUMBERED, "1"), empties[0].trim() || "."];
    best = { width: size, queens, garbled: foreign > 0 ? squares.join("") : undefined, symbols };
  }
  return best;
}

/** The ways in which these rows draw boards, with the commonest first. */
export function findStyles(rows: string[][]): Style[] {
  const found = new Map<string, Style>();
  for (const style of rows.flatMap((cells) => [...stylesOf(cells)])) {
    const key = JSON.stringify({ ...style, columns: null });
    if (found.has(key)) found.get(key)?.columns.push(...style.columns);
    else found.set(key, style);
  }
  const widths = new Map(tally(rows.map((cells) => `${cells.length} ${/^\d+$/.test(cells[2])}`)));
  const weight = ({ columns, queen, empties }: Style): number =>
    columns.length * (queen.endsWith(NUMBERED) ? 0.6 : 1) - empties.length / 4;
  const styles: Style[] = [];
  for (const style of [...found.values()].sort((a, b) => weight(b) - weight(a))) {
    const { width, left, right, queen, empties, columns } = style;
    const isNumbers = /^\d+$/.test(empties[0]) && /^(\d+|\0)$/.test(queen);
    // The labels 0 and 1 pass for squares of a grid of numbers, so those rows were not counted.
    const count = columns.length * (isNumbers && left > 0 ? 2 : 1);
    const isShown = new Set(columns).size > 1 && 2 * count > Math.min(width - left - right, 40);
    const isUsual = USUAL_QUEEN.test(queen) && styles.length === 0;
    // Lists of columns, and boards that fill up with queens, have some rows that fit by chance.
    const share = isNumbers ? 0.5 : empties.some((cell) => USUAL_QUEEN.test(cell)) ? 0.7 : 0;
    const isCommon = count > share * (widths.get(`${width} ${isNumbers}`) ?? 0);
    const isNew = styles.every((other) => other.width !== width || !clashes(other, style));
    if ((isShown || isUsual) && isCommon && isNew) styles.push(style);
  }
  return styles;
}

/** True where a style's queen is an empty square of an earlier one, or both would read one row. */
function clashes(earlier: Style, { queen, empties }: Style): boolean {
  const own = unnumbered(queen) === unnumbered(earlier.queen) ? empties : [queen];
  return own.some((cell) => earlier.empties.includes(cell));
}

/** A space that only separates the squares keeps every queen on an even column, or on an odd one. */
export const hasBlankSquares = ({ empties, columns, left, right }: Style): boolean =>
  empties.includes(" ") &&
  left + right === 0 &&
  new Set(columns).size > 3 &&
  columns.some((column) => columns.includes(column + 1));

/** Each way to see one queen on a plain or chequered row. */
function* stylesOf(cells: string[]): Generator<Style> {
  const width = cells.length;
  if (new Set(cells).size > 6) return;
  for (const [left, right] of [0, 1, 2].flatMap((left) => [0, 1].map((right) => [left, right]))) {
    const squares = cells.slice(left, width - right);
    const margins = [cells[left - 1], cells[width - right]];
    if (squares.length < 4 || margins.some((cell) => squares.includes(cell))) continue;
    for (const [symbol] of tally(squares).filter(([symbol, count]) => symbol && count === 1)) {
      const column = squares.indexOf(symbol);
      const shades = [0, 1].map((shade) => squares[shade === column ? shade + 2 : shade]);
      if (squares.some((cell, at) => at !== column && cell !== shades[at % 2])) continue;
      const empties = [...new Set(shades)].sort();
      for (const queen of new Set([symbol, unnumbered(symbol)]))
        yield { width, left, right, queen, empties, columns: [column] };
    }
  }
}
