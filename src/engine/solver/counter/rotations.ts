// Counts the solutions that a half or a quarter turn leaves unchanged. Their queens come in orbits
// of two or four, so the search fills only the top half. Lines are numbered by their distance from
// the centre, which gives a line and its image the same bit. On an odd board the centre always has
// a queen, and is left out.

import type { Slice } from "./counter.js";

/** Slices share out the partial boards of this many orbits, and the solutions that have fewer. */
const PREFIX_ORBITS = 3;

/** The lines that a queen and its images take, as masks. */
interface Orbit {
  /** Rows in the low half of the word, and columns in the high half. */
  lines: number;
  rising: number;
  falling: number;
}

export const SYMMETRIES = 8;

/**
 * By Burnside's lemma, the number of classes is the mean number of solutions that a symmetry leaves
 * unchanged. These are the terms of the three turns; no reflection leaves any unchanged.
 */
export function countUnchangedByTurns(n: number, slice: Slice): number {
  return countHalfTurnSymmetric(n, slice) + 2 * countQuarterTurnSymmetric(n, slice);
}

export function countHalfTurnSymmetric(n: number, slice: Slice): number {
  return countCovers(halfTurnOrbits(n), slice);
}

export function countQuarterTurnSymmetric(n: number, slice: Slice): number {
  const orbits = halfTurnOrbits(n).map((row) => row.map(withQuarterTurn));
  return countCovers(orbits, slice);
}

/** For each row of the top half, the orbits of its squares, bar those that attack themselves. */
function halfTurnOrbits(n: number): Orbit[][] {
  return Array.from({ length: n >> 1 }, (_, row) =>
    Array.from({ length: n }, (_, column) => column)
      .filter((column) => column !== row && column !== n - 1 - row && 2 * column !== n - 1)
      .map((column) => ({
        lines: (1 << row) | (1 << (16 + Math.min(column, n - 1 - column))),
        rising: 1 << Math.abs(row + column - (n - 1)),
        falling: 1 << Math.abs(row - column),
      })),
  );
}

/** Adds the images under a quarter turn, which swaps rows with columns and rising with falling. */
function withQuarterTurn({ lines, rising, falling }: Orbit): Orbit {
  const diagonals = rising | falling;
  return { lines: lines | (lines << 16) | (lines >>> 16), rising: diagonals, falling: diagonals };
}

/** The ways to fill every row with orbits that share no line. */
function countCovers(orbitsByRow: Orbit[][], { index, of }: Slice): number {
  let prefixes = 0;
  function below(depth: number, lines: number, rising: number, falling: number): number {
    const row = 31 - Math.clz32(~lines & (lines + 1));
    const isFull = row === orbitsByRow.length;
    const isPrefix = depth === PREFIX_ORBITS || (isFull && depth < PREFIX_ORBITS);
    if (isPrefix && prefixes++ % of !== index) return 0;
    if (isFull) return 1;
    let count = 0;
    for (const orbit of orbitsByRow[row]) {
      if ((lines & orbit.lines) | (rising & orbit.rising) | (falling & orbit.falling)) continue;
      count += below(
        depth + 1,
        lines | orbit.lines,
        rising | orbit.rising,
        falling | orbit.falling,
      );
    }
    return count;
  }
  return below(0, 0, 0, 0);
}
