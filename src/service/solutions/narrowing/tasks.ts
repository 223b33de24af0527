// What a thread does in place of a job: a part of a pass, a search, or a count.

import type { BoardRun } from "../../../engine/queens/board.js";
import type { Problem } from "../../../engine/queens/problem.js";
import type { PlacedChunk } from "../../store/chunks.js";
import { readStored } from "../tasks.js";
import { Filter } from "./filter.js";
import type { Section } from "./sections.js";

export { solveWithin } from "../../../engine/solver/enumerate.js";
export { countWithin } from "../../../engine/solver/strategies.js";

export const moduleUrl = import.meta.url;

export interface Scanned {
  /** With every count known. */
  sections: Section[];
  /** For each square in reading order, how many of their matches have a queen on it. */
  tallies: Float64Array;
}

/** Where the wider problem's boards are. */
interface Source {
  problem: Problem;
  /** Null if `unpacked` already has all the sections. */
  chunks: PlacedChunk[] | null;
  /** Shared memory with room for all stored boards, which keeps those that are unpacked here. */
  unpacked?: Uint8Array;
}

/** Reads each section once, for both halves of a mirrored list. */
export function scanSections(problem: Problem, wider: Source, sections: Section[]): Scanned {
  const { n } = problem;
  const filters = [false, true].map((isMirrored) => new Filter(problem, wider.problem, isMirrored));
  const halves = filters.map(() => new Int32Array(n * n));
  const scanned = sections.map(({ from, to, counts, tally }) => {
    const run = boardsBetween(wider, from, to);
    const found = counts.map((count, half) =>
      count === 0 ? 0 : filters[half].count(run, halves[half], tally),
    );
    return { from, to, counts: found };
  });
  const mirrorOf = (square: number): number => square + n - 1 - 2 * (square % n);
  const tallies = Float64Array.from(halves[0], (own, square) => own + halves[1][mirrorOf(square)]);
  return { sections: scanned, tallies };
}

function boardsBetween({ problem, chunks, unpacked }: Source, from: number, to: number): BoardRun {
  if (!chunks) return unpacked!.subarray(from * problem.n, to * problem.n);
  const run = readStored(problem, { chunks, from, to, isMirrored: false });
  unpacked?.set(run, from * problem.n);
  return run;
}
