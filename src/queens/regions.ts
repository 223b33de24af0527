import { badInput } from "./errors.js";

/** One label for each region of the largest constrained board. */
export const REGION_LABELS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/** More UTF-16 units than any emoji has. It bounds the work of splitting a row. */
const MAX_LABEL_LENGTH = 32;

/** Checks a grid of labels and relabels it, so that the choice of labels makes no difference. */
export function parseRegions(rows: readonly string[], n: number): string[] {
  const field = ["problem", "regions"];
  if (rows.length !== n) {
    throw badInput(`regions has ${rows.length} rows, and needs n=${n}.`, ...field);
  }
  const grid = rows.map((text, row) => {
    const labels = text.length > n * MAX_LABEL_LENGTH ? null : splitLabels(text);
    if (labels?.length === n) return labels;
    throw badInput(
      `Row ${row} of regions has ${labels?.length ?? "too many"} characters, and needs n=${n}.`,
      ...field,
      String(row),
    );
  });
  const labels = [...new Set(grid.flat())];
  if (labels.length !== n) {
    throw badInput(`regions has ${labels.length} different labels, and needs n=${n}.`, ...field);
  }
  return grid.map((row) => row.map((label) => REGION_LABELS[labels.indexOf(label)]).join(""));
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
