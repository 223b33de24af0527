// Cuts the text of a grid into rows and cells, whatever separates or wraps them.

import { tally } from "./entries.js";

const LABEL =
  /^.{0,80}?(?:\p{L}{2}|[\d\]"]|^[a-z](?= =)) ?([:=]|->)>?(?!.*\1)|^[[(]\d+[\])] (?!.*[[(])/u;
const REMARK = /^([^(]{4,400}) \([^()]*\)$/;
/** A quoted row whose empty squares are spaces. */
const BLANK_ROW = /(["'])(?=[^"']{4}) {0,99}[^\s,"'] {0,99}\1/g;
const BRACKETED = /[([{][^()[\]{}]*[)\]}]|[^\s,;|([{]+/g;
const WRAPPED = /^[([{"'‘“]+(.*?)[)\]}"'’”]+$|^["']([^"']+)$/s;
const WORD = /'[^']*'|"[^"]*"|\S+/g;
const CHARACTER = /\P{M}[\p{M}\p{Emoji_Modifier}]*/gu;
const BAR = /[|│┃║]/;

/** The rows in a segment, each as its cells. Most segments are one row, or no row at all. */
export function rowsIn(text: string, knownWidth?: number): string[][] {
  const body = text.replace(LABEL, "").replace(REMARK, "$1").replaceAll("\\n", '","');
  const cells = cellsOf(body.replace(BLANK_ROW, (row) => row.replaceAll(" ", ".")));
  // Words such as ".Q.." are rows. Words such as "True" or "___" are cells.
  if (cells.length > 1 && cells.some((cell) => cell.length > 1)) {
    const rows = cells.map((cell) => cellsOf(cell));
    const drawn = rows.filter((row) => isDrawn(row) && row.length >= Math.min(4, rows.length));
    const isFew = rows.length < 4 && rows[0].length > 3;
    const differ = new Set(cells).size > 2 || rows[0].length === rows.length || isFew;
    if (2 * drawn.length > rows.length && differ) return rows;
  }
  // A whole board may be one flat list.
  const n = Math.sqrt(cells.length);
  const isFlat = n === knownWidth || (n > 3 && isDrawn(cells) && tally(cells)[1]?.[1] === n);
  if (!isFlat) return [cells];
  return Array.from({ length: n }, (_, row) => cells.slice(row * n, (row + 1) * n));
}

/** What may be left of a line without a prompt or a remark, longest first. No square is cut off. */
export function* trimmings(text: string, squares: string[]): Generator<string> {
  const isText = (word: string): boolean =>
    /[^\s,;|│"'()[\]{}]/.test(squares.reduce((left, square) => left.replaceAll(square, ""), word));
  const isAfterWideGap = (at: number): boolean => text.search(/(?<=\S) {2}/) === at;
  for (const { index } of text.matchAll(/(?<=\S)\s|(?<=[:=?>])\S|(?<=\p{L}{2})[^\p{L}\s]/gu))
    if (isText(text.slice(0, index).replace(/^.*\s(?!\d+$)/s, ""))) yield text.slice(index).trim();
  for (const { index, 1: word } of [...text.matchAll(/(?<=\S)(?=\s+(\S+))/g)].reverse())
    if (isText(word) || isAfterWideGap(index)) yield text.slice(0, index).replace(/,$/, "");
}

/** True where some cells have as few symbols as a row of a board has. */
function isDrawn(cells: string[]): boolean {
  const { size } = new Set(cells);
  return size < 3 || (size === 3 && cells.length > 3 && !/^[a-z\d]+$/i.test(cells.join("")));
}

export function cellsOf(text: string, depth = 0): string[] {
  const written = split(text);
  let cells = written.map((cell) => {
    const bare = cell.trim().replace(WRAPPED, "$1$2").trim();
    return /^\d\.(0*|\d+e[-+]\d+)$/.test(bare) ? String(Number(bare)) : bare;
  });
  // A space may set off the row's number, whatever separates the cells.
  if (cells.length > 3 && /^\d+ +\S+$/.test(cells[0])) cells.splice(0, 1, ...cells[0].split(/ +/));
  const filled = cells.filter(Boolean);
  // Blanks at the ends alone are indentation or a trailing separator, unless they are whole squares.
  const isEven = BAR.test(text) && written.every((cell) => cell.length === written[0].length);
  const firstBlank = cells.slice(cells.indexOf(filled[0])).indexOf("");
  if (filled.length > 2 && !isEven && firstBlank % filled.length <= 0) cells = filled;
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

/** True where wide gaps part a line into rows that are not those of one board. */
export function holdsRowsApart(text: string): boolean {
  const parts = text.trim().split(/\s{2,}\|?\s*|\t| \| |(?<=\S{4}) (?=\S{4})/, 99);
  if (new Set(parts).size < 2 || text.includes(",")) return false;
  const rows = parts.map((part) => cellsOf(part));
  if (rows.length >= rows[0].length - 1 && !/\S {2}/.test(text)) return false;
  return rows.every((row) => row.length > 3 && isDrawn(row) && tally(row).at(-1)?.[1] === 1);
}
