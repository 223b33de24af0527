// Finds the shape of a grid, whatever its symbols: first a line's cells, and then, from many lines,
// the symbol that stands once in a row.

import { tally } from "./entries.js";

/** Where the structure cannot show the queen, as on a tiny or a full board, these are queens. */
export const USUAL_QUEEN = /^[Qq♛♕👑👸]$/u;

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
}

const NUMBERED = "\0";
const unnumbered = (cell: string): string => cell.replace(/[1-9]\d*$/, NUMBERED);
export const isQueen = (cell: string, { queen }: Style): boolean =>
  cell === queen || unnumbered(cell) === queen;

const LABEL = /^.{0,80}?(?:\p{L}{2}|[\d\]"]|^[a-z](?= =)) ?([:=]|->)>?(?!.*\1)/u;
const BRACKETED = /[([{][^()[\]{}]*[)\]}]|[^\s,;|([{]+/g;
const WORD = /'[^']*'|"[^"]*"|\S+/g;
const CHARACTER = /\P{M}[\p{M}\p{Emoji_Modifier}]*/gu;
const BAR = /[|│┃║]/;

/** The rows in a segment, each as its cells. Most segments are one row, or no row at all. */
export function rowsIn(text: string, knownWidth?: number): string[][] {
  const body = text.replace(LABEL, "").replaceAll("\\n", '","');
  const quoted = body.match(/(?<=(?:^|,)\s?["'])[^"',]*(?=["'])/g) ?? [];
  if (
    quoted.length > 3 &&
    quoted.every((row) => row.length === quoted.length && /^\s*\S\s*$/.test(row))
  ) {
    return quoted.map((row) => [...row]);
  }
  const cells = cellsOf(body);
  // Words such as ".Q.." are rows. Words such as "True" or "___" are cells.
  if (cells.length > 1 && cells.some((cell) => cell.length > 1)) {
    const rows = cells.map((cell) => cellsOf(cell));
    const drawn = rows.filter((row) => isDrawn(row) && row.length >= Math.min(4, rows.length));
    const differ = new Set(cells).size > 2 || rows[0].length === rows.length;
    if (2 * drawn.length > rows.length && differ) return rows;
  }
  // A whole board may be one flat list.
  const n = Math.sqrt(cells.length);
  const isFlat = n === knownWidth || (n > 3 && isDrawn(cells) && tally(cells)[1]?.[1] === n);
  if (!isFlat) return [cells];
  return Array.from({ length: n }, (_, row) => cells.slice(row * n, (row + 1) * n));
}

/** True where some cells have as few symbols as a row of a board has. */
export function isDrawn(cells: string[]): boolean {
  const { size } = new Set(cells);
  return size < 3 || (size === 3 && cells.length > 3 && !/^[a-z\d]+$/i.test(cells.join("")));
}

export function cellsOf(text: string, depth = 0): string[] {
  let cells = split(text).map((cell) => {
    const bare = cell
      .trim()
      .replace(/^[([{"'‘“]+(.*?)[)\]}"'’”]+$/s, "$1")
      .trim();
    return /^\d\.(0*|\d+e[-+]\d+)$/.test(bare) ? String(Number(bare)) : bare;
  });
  // A space may set off the row's number, whatever separates the cells.
  if (cells.length > 3 && /^\d+ +\S+$/.test(cells[0])) cells.splice(0, 1, ...cells[0].split(/ +/));
  const filled = cells.filter(Boolean);
  // Blanks at the ends alone are indentation, or a trailing separator.
  if (filled.length > 2 && cells.slice(cells.indexOf(filled[0])).indexOf("") % filled.length <= 0)
    cells = filled;
  // One long cell between labels is the row itself.
  const long = filled.filter((cell) => cell.length > 3 || (filled.length === 1 && cell.length > 1));
  if (cells.length > 3 || long.length !== 1 || depth > 2) return cells;
  return long[0] === text ? (text.match(CHARACTER) ?? []) : cellsOf(long[0], depth + 1);
}

function split(text: string): string[] {
  if (/[)\]}][\s,]*[([{]/.test(text)) return text.match(BRACKETED) ?? [];
  if (BAR.test(text)) {
    const cells = text.split(BAR);
    if (cells[0] && cells.at(-1)) return cells;
    const isIndented = !cells[0].trim() && cells[0].length !== cells[1].length;
    return cells.slice(isIndented ? 1 : 0, cells.at(-1)?.trim() ? undefined : -1);
  }
  const separator = [";", ",", "\t"].find((mark) => text.includes(mark));
  return separator ? text.split(separator) : (text.match(WORD) ?? []);
}

interface Candidate extends Style {
  rows: number;
  columns: Set<number>;
  /** The rows in which the cells on the left and right are no squares. */
  labelled: number;
}

/** The ways in which these rows draw boards. */
export function findStyles(rows: string[][]): Candidate[] {
  const candidates = new Map<string, Candidate>();
  for (const cells of rows) {
    for (const [style, column] of stylesOf(cells)) {
      const { width, left, right, empties } = style;
      const key = JSON.stringify(style);
      const unseen = { ...style, rows: 0, columns: new Set<number>(), labelled: 0 };
      const candidate = candidates.get(key) ?? unseen;
      const margins = [cells[left - 1], cells[width - right]];
      if (!margins.some((cell) => cell === cells[left + column] || empties.includes(cell)))
        candidate.labelled++;
      candidate.rows++;
      candidate.columns.add(column);
      candidates.set(key, candidate);
    }
  }
  const widths = new Map(tally(rows.map((cells) => `${cells.length} ${/^\d+$/.test(cells[2])}`)));
  const weight = ({ rows, queen, empties }: Candidate): number =>
    rows * (queen.endsWith(NUMBERED) ? 0.6 : 1) - empties.length / 4;
  const styles: Candidate[] = [];
  for (const candidate of [...candidates.values()].sort((a, b) => weight(b) - weight(a))) {
    const { width, left, right, queen, empties, rows, columns, labelled } = candidate;
    const size = width - left - right;
    const isShown = columns.size > 1 && rows > size / 2;
    const isUsual = USUAL_QUEEN.test(queen) && styles.length === 0;
    // Lists of columns, and boards that fill up with queens, have some rows that fit by chance.
    const isNumbers = /^\d+$/.test(empties[0]) && /^(\d+|\0)$/.test(queen);
    const share = isNumbers ? 0.5 : empties.some((cell) => USUAL_QUEEN.test(cell)) ? 0.7 : 0;
    const isCommon = rows > share * (widths.get(`${width} ${isNumbers}`) ?? 0);
    const isFree = styles.length < 32 && !styles.some((other) => clash(other, candidate));
    if ((isShown || isUsual) && isCommon && isFree && labelled > 0.4 * rows) styles.push(candidate);
  }
  return styles;
}

/** A space that only separates the squares keeps every queen on an even column, or on an odd one. */
export const hasBlankSquares = ({ empties, columns, left, right }: Candidate): boolean =>
  empties.includes(" ") &&
  left + right === 0 &&
  columns.size > 3 &&
  [...columns].some((column) => columns.has(column + 1));

/** Each way to see one queen on a plain or chequered row, with its column. */
function* stylesOf(cells: string[]): Generator<[Style, number]> {
  const width = cells.length;
  if (new Set(cells).size > 6) return;
  for (const [left, right] of [0, 1, 2].flatMap((left) => [0, 1].map((right) => [left, right]))) {
    const squares = cells.slice(left, width - right);
    const counts = tally(squares);
    if (squares.length < 4 || counts.length > 3) continue;
    for (const [symbol, count] of counts) {
      const column = squares.indexOf(symbol);
      const shades = [0, 1].map((shade) => squares[shade === column ? shade + 2 : shade]);
      const isPlain = squares.every((cell, at) => at === column || cell === shades[at % 2]);
      if (count > 1 || !symbol || !isPlain) continue;
      const empties = [...new Set(shades)].sort();
      for (const queen of new Set([symbol, unnumbered(symbol)]))
        yield [{ width, left, right, queen, empties }, column];
    }
  }
}

/** True where two styles would read the same rows in different ways. */
function clash(a: Style, b: Style): boolean {
  if (a.width !== b.width) return false;
  if (a.empties.includes(b.queen) || b.empties.includes(a.queen)) return true;
  return (
    (isQueen(a.queen, b) || isQueen(b.queen, a)) &&
    a.empties.some((cell) => b.empties.includes(cell))
  );
}
