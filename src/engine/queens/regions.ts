import { badInput, quote } from "./errors.js";
import { counted } from "./wording.js";

/** One label for each region of the largest constrained board. */
export const REGION_LABELS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/** More UTF-16 units than any emoji has. It bounds the work of splitting a row. */
const MAX_LABEL_LENGTH = 32;

/** Checks a grid of labels and relabels it, so that the choice of labels makes no difference. */
export function parseRegions(rows: readonly string[], n: number): string[] {
  const field = ["problem", "regions"];
  const given = rows.length === 1 && n > 1 ? linesOf(rows[0]) : rows;
  const lines = given.length > n ? given.filter((line) => !isFiller(line)) : given;
  if (lines.length !== n) {
    const cause = `regions has ${counted(lines.length, "row")}, and needs n=${n}.`;
    throw badInput(cause + misfitAmong(lines, n), ...field);
  }
  const written = lines.map((text) =>
    text.length > n * MAX_LABEL_LENGTH ? null : splitLabels(text),
  );
  const unlike = written.findIndex((labels) => labels?.length !== n);
  const grid = unlike < 0 ? (written as string[][]) : looseGrid(lines, n);
  if (!grid) {
    const row = misfitRow(lines, n) ?? unlike;
    const length = written[row] ? counted(written[row].length, "character") : "too many characters";
    throw badInput(
      `Row ${row} of regions, ${quote(lines[row])}, has ${length}, and needs n=${n}. Each square is one character, with nothing between the squares.`,
      ...field,
      String(row),
    );
  }
  const labels = [...new Set(grid.flat())];
  if (labels.length !== n) {
    const cause = `regions has ${counted(labels.length, "different label")}, and needs n=${n}.`;
    throw badInput(`${cause} They are ${quote(labels.join(" "))}.`, ...field);
  }
  return grid.map((row) => row.map((label) => REGION_LABELS[labels.indexOf(label)]).join(""));
}

const linesOf = (text: string): string[] => text.split(/\r\n?|\n/).filter((line) => line.trim());

/** An empty row, also as a spreadsheet saves it, a spreadsheet's "sep=" line, or a Markdown fence. */
const isFiller = (line: string): boolean => /^([\s,;]*|\s*(```\w*|"?sep=.?"?)[\s,;]*)$/.test(line);

/** The first line that is not a row of n squares, however it is read. */
function misfitRow(lines: readonly string[], n: number): number | undefined {
  const isMisfit = (text: string): boolean => isFiller(text) || !looseGrid([text], n);
  const row = lines.slice(0, 2 * n).findIndex(isMisfit);
  return row < 0 ? undefined : row;
}

function misfitAmong(lines: readonly string[], n: number): string {
  const row = misfitRow(lines, n);
  if (row === undefined)
    return lines.length > n
      ? ` The first is ${quote(lines[0])}, and the last ${quote(lines.at(-1) ?? "")}.`
      : "";
  return ` Row ${row}, ${quote(lines[row])}, is not a row of ${counted(n, "square")}. Give only the rows of the grid.`;
}

/** A grid with indentation, separators or longer labels. Null unless it has just one reading. */
function looseGrid(lines: readonly string[], n: number): string[][] | null {
  if (lines.some((text) => text.length > 2 * n * MAX_LABEL_LENGTH)) return null;
  const words = (text: string): string[] =>
    text
      .normalize()
      .split(/[\s,;|]+/)
      .filter(Boolean);
  const readings = [
    (text: string) => splitLabels(text.trim()),
    (text: string) => splitLabels(text.replace(/\r?\n?$/, "")),
    words,
    // Numbers of two digits need nothing between them, if all have two.
    (text: string) => (/^(\d\d)+$/.test(text.trim()) ? (text.match(/\d\d/g) ?? []) : []),
  ]
    .map((split) => lines.map(split))
    .filter((grid) => grid.every((labels) => labels.length === n));
  const whole = readings.filter((grid) => new Set(grid.flat()).size === n);
  if (new Set(whole.map((grid) => JSON.stringify(grid))).size > 1) return null;
  return whole[0] ?? readings[0] ?? null;
}

/** A square's region, from 0 to n - 1, in a canonical grid. */
export function regionAt(regions: readonly string[], row: number, column: number): number {
  return REGION_LABELS.indexOf(regions[row][column]);
}

/** A character is what a reader sees as one, which for an emoji can be several code points. */
function splitLabels(text: string): string[] {
  if (!/[\u0080-\uffff]/.test(text)) return [...text];
  return Array.from(new Intl.Segmenter("en").segment(text), ({ segment }) => segment.normalize());
}
