// Tells a garbled board, which must be reported, from a title or a total, which is passed over.

import { quote } from "../queens/errors.js";

/** Rows are left to the grid that they are part of. Anything else is a flawed board by itself. */
export type Resemblance = { isRows: true } | { isRows: false; flaw: string };

const COLUMN = /^\d+$/;
/** A negative number or a fraction is a wrong column, and not prose. */
const NUMBER = /^[-+]?\d{1,20}(\.\d{1,20})?$/;
const SQUARE = /^q?[a-z]\d+$/i;

export function resemblance(text: string): Resemblance | null {
  const words = text.split(/[\s,;"'`]+/).filter(Boolean);
  const flawed = (flaw: string): Resemblance => ({ isRows: false, flaw });

  if (words.some(isFenLike)) return flawed(`${quote(text)} is not FEN with queens alone.`);
  const rows = words.filter(isRowLike);
  if (2 * rows.length >= words.length && rows.some((row) => /q/i.test(row)))
    return { isRows: true };
  if (words.length < 3 || isHeader(words)) return null;

  for (const [loose, exact, noun] of [
    [NUMBER, COLUMN, "a column"],
    [SQUARE, SQUARE, "a square"],
  ] as const) {
    const fits = words.map((word) => loose.test(word));
    if (!isMostlyFitting(fits, text)) continue;
    const other = words.find((word) => !exact.test(word));
    return flawed(other ? `${quote(other)} is not ${noun}.` : `${quote(text)} is in no notation.`);
  }
  return null;
}

function isMostlyFitting(fits: boolean[], text: string): boolean {
  const fitting = fits.filter(Boolean).length;
  const hasFourInARow = fits.some((fit, at) => fit && fits[at + 1] && fits[at + 2] && fits[at + 3]);
  const isTableRow = fits.length > 3 && !/\w \w/.test(text);
  if (hasFourInARow || (isTableRow && 2 * fitting >= fits.length)) return true;
  return fitting > 2 && 2 * fitting > fits.length;
}

/** As in "id,q1,q2,q3,q4" or "board,0,1,2,3": some names, and then one name that counts up. */
function isHeader(words: string[]): boolean {
  const numbered = words.filter((word) => /\d$/.test(word));
  const [, name, first] = /^(\D*)([01])$/.exec(numbered[0] ?? "") ?? [];
  return (
    numbered.length > 3 &&
    numbered.every((word, index) => word === `${name}${Number(first) + index}`)
  );
}

function isFenLike(word: string): boolean {
  const hasRanks = word.split("/", 4).length > (/q/i.test(word) ? 2 : 3);
  return hasRanks && 4 * word.replace(/[\dQq/.]/g, "").length <= word.length;
}

function isRowLike(word: string): boolean {
  const foreign = word.replace(/[Qq._-]/g, "").length;
  return foreign <= 2 && 2 * foreign < word.length;
}
