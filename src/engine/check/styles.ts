// Finds how a text draws its grids, in whatever symbols: the queen is the one that stands alone in a
// plain or chequered row. Every way to cut a line into cells is tried, and the one that shows a queen
// in the most columns is the text's style.

import { tally } from "./numbers.js";

export interface Style {
  /** The rows in a segment, each as its cells. Labels and remarks are cells too. */
  cut: (text: string) => string[][];
  width: number;
  /** The queen, and then the empty square, or two for a chequered board. */
  symbols: string[];
}

/** These are queens even where the structure cannot show it, as on a tiny or a full board. */
export const USUAL_QUEEN = /^[Qq♛♕👑👸]$/u;
/** Stands for any numbered queen. Plain text never has it. */
export const NUMBERED = "①";

const BAR = /[|│┃║]/;
/** In quotes, in brackets, or between separators. */
const WORD = /"[^"]*"|'[^']*'|[([{][^()[\]{}]{0,7}[)\]}]|[^\s,;|│┃║()[\]{}]+/g;
const CHARACTER = /[^\s,;|│┃║"'‘’“”\p{M}\p{Emoji_Modifier}]/gu;
const QUOTES = /^["'‘“([{]|["'’”)\]}]$/g;
const SHADED_QUEEN = /^[^\w\s.]([Q♛♕])[^\w\s.]$/;

const bare = (cell: string): string =>
  cell.trim().replace(QUOTES, "").trim().replace(SHADED_QUEEN, "$1");
const words = (text: string): string[] => text.match(WORD)?.map(bare) ?? [];
const characters = (text: string): string[] => text.match(CHARACTER) ?? [];
const listedRows = (text: string): string[] =>
  text
    .replaceAll("\\n", '","')
    .match(WORD)
    ?.map((row) => row.replace(QUOTES, "")) ?? [];

/** Where two show as much, the earlier is the style. */
const CUTS: Record<string, Style["cut"]> = {
  "| |Q| | |": (text) => [text.split(BAR).slice(1, -1).map(bare)],
  "no yes no no": (text) => [words(text)],
  ".Q..": (text) => [characters(text)],
  ",Q,,": (text) => [
    text
      .replace(/^\||\|$/g, "")
      .split(/[|│,;\t]/)
      .map(bare),
  ],
  ".Q.., ...Q": (text) => listedRows(text).map(characters),
  "' Q  ', '   Q'": (text) => listedRows(text).map((row) => [...row]),
  "a whole board in one flat list": (text) => asSquare(words(text)),
  " Q  ": (text) => [[...text]],
};
/** A number may be a square, the label of a row, or a queen's own. */
const NUMBERS_AS: ((text: string) => string)[] = [
  (text) => text,
  (text) => text.replace(/^[\s|│]*\d+(?=\D)/, ""),
  (text) => text.replace(/Q?[1-9]\d*/g, NUMBERED),
];
const SAMPLE = { ofOneLength: 30, length: 4000, characters: 60_000 };

export function findStyle(texts: string[]): Style | undefined {
  const sample = sampleOf(texts);
  const readings = /\d/.test(sample.join()) ? NUMBERS_AS : NUMBERS_AS.slice(0, 1);
  const found = Object.values(CUTS).flatMap((cut) =>
    readings.flatMap((prepare) => stylesOf(sample, (text) => cut(prepare(text)))),
  );
  const [best] = found.sort((a, b) => b.columns.size - a.columns.size || b.rows - a.rows);
  return best ?? usualStyle(sample);
}

/** True where at least half of a line is one queen among empty squares. */
export function isRowLike(line: string): boolean {
  return [words(line), characters(line), line.split(BAR).map(bare)].some((cells) =>
    rowsAround(cells).some(({ width }) => 2 * width >= cells.length),
  );
}

/** Rows have one length, so neither they nor the lines of a log can crowd the others out. */
function sampleOf(texts: string[]): string[] {
  const byLength = new Map<number, Set<string>>();
  for (const text of texts) {
    const alike = byLength.get(text.length) ?? new Set<string>();
    if (alike.size < SAMPLE.ofOneLength) byLength.set(text.length, alike.add(text));
  }
  let room = SAMPLE.characters;
  return [...byLength.values()]
    .flatMap((alike) => [...alike])
    .map((text) => text.slice(0, SAMPLE.length))
    .filter(({ length }) => (room -= length) > 0);
}

type Candidate = Style & { columns: Set<number>; rows: number };

function stylesOf(texts: string[], cut: Style["cut"]): Candidate[] {
  const found = new Map<string, Candidate>();
  for (const { symbols, width, column } of texts.flatMap(cut).flatMap(rowsAround)) {
    const key = `${width} ${symbols.join("\n")}`;
    const style = found.get(key) ?? { cut, width, symbols, columns: new Set(), rows: 0 };
    style.columns.add(column);
    // A stray number is no reason to take numbers for queens, and a chequer is seen from both sides.
    style.rows += symbols[0] === NUMBERED || symbols.length > 2 ? 0.5 : 1;
    found.set(key, style);
  }
  // Spaces between squares pass for a chequer, but then only every second column has a queen.
  return [...found.values()].filter(({ width, symbols: [queen, empty, shade], columns }) =>
    shade === undefined
      ? (USUAL_QUEEN.test(queen) && empty !== " ") || 2 * columns.size >= Math.min(width, 20)
      : 2 * columns.size > Math.min(width + 1, 20),
  );
}

/** Each way to see one cell as a queen, with the empty squares that lie around it. */
function rowsAround(cells: string[]): { symbols: string[]; width: number; column: number }[] {
  const rows = [];
  for (let at = 0; at < cells.length; at++) {
    const queen = cells[at];
    if (!queen.trim() || queen === cells[at - 1] || queen === cells[at + 1]) continue;
    for (const side of [1, -1]) {
      const shades = [cells[at + 2 * side], cells[at + side]];
      if (shades[0] === undefined || shades.includes(queen) || shades.includes(NUMBERED)) continue;
      let [from, to] = [at, at + 1];
      while (cells[from - 1] === shades[(at - from + 1) % 2]) from--;
      while (cells[to] === shades[(to - at) % 2]) to++;
      if (to - from < 4 || cells[from - 1] === queen || cells[to] === queen) continue;
      rows.push({
        symbols: [queen, ...new Set(shades.sort())],
        width: to - from,
        column: at - from,
      });
      if (shades[0] === shades[1]) break;
    }
  }
  return rows;
}

/** For boards that are too small, too empty or too full to show their symbols. */
function usualStyle(texts: string[]): Style | undefined {
  const isRow = (cells: string[]): boolean =>
    cells.length > 1 && cells.every((cell) => cell === "." || USUAL_QUEEN.test(cell));
  const [{ cut, rows }] = [CUTS[".Q.."], CUTS[".Q.., ...Q"]]
    .map((cut) => ({ cut, rows: texts.flatMap(cut).filter(isRow) }))
    .sort((a, b) => b.rows.length - a.rows.length);
  const [width] = tally(rows.map(({ length }) => length))[0] ?? [];
  return width ? { cut, width, symbols: ["Q", "."] } : undefined;
}

function asSquare(cells: string[]): string[][] {
  const n = Math.sqrt(cells.length);
  if (n < 4 || !Number.isInteger(n)) return [cells];
  return Array.from({ length: n }, (_, row) => cells.slice(row * n, (row + 1) * n));
}
