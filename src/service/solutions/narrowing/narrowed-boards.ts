import { bisect } from "../../../engine/queens/bisect.js";
import { type Board, rankInRun } from "../../../engine/queens/board.js";
import type { Problem } from "../../../engine/queens/problem.js";
import { type BoardSource, type Purpose, readBoards, type Readers } from "../board-list.js";
import type { ChunkedBoards } from "../chunked-boards.js";
import type { NarrowedRange } from "../tasks.js";
import type { Section, Span } from "./sections.js";

/** A span of the wider list, which holds the narrowed list's boards from `first` up to `end`. */
export interface Part extends Span {
  first: number;
  end: number;
}

export interface Counted {
  parts: Part[];
  /** The sections with matches that were counted without being read. */
  unread: Section[];
  /** Of the matches in all other sections. */
  tallies: Float64Array;
}

/** From counted sections, in order: their own matches, and then their images' from the last back. */
export function partsOf(sections: Section[], widerCount: number): Part[] {
  const parts: Part[] = [];
  let end = 0;
  const add = (from: number, to: number, count?: number | null): void => {
    if (count) parts.push({ from, to, first: end, end: (end += count) });
  };
  for (const { from, to, counts } of sections) add(from, to, counts[0]);
  for (const { from, to, counts } of sections.toReversed()) {
    add(widerCount - to, widerCount - from, counts[1]);
  }
  return parts;
}

/** A problem's boards, picked out of a wider problem's as they are read. */
export class NarrowedBoards implements BoardSource {
  readonly count: number;

  constructor(
    readonly problem: Problem,
    private readonly wider: ChunkedBoards,
    private readonly parts: Part[],
    private readonly readers: Readers,
    readonly squareFrequency: () => Promise<number[][]>,
  ) {
    this.count = parts.at(-1)?.end ?? 0;
  }

  async ranges(from: number, to: number, purpose: Purpose): Promise<NarrowedRange[]> {
    const ranges: NarrowedRange[] = [];
    // One at a time, so that a sparse list leaves connections for other requests.
    for (const { first, end, ...span } of this.#partsBetween(from, to)) {
      ranges.push({
        wider: this.wider.problem,
        ranges: await this.wider.ranges(span.from, span.to, purpose),
        count: end - first,
        from: Math.max(from, first) - first,
        to: Math.min(to, end) - first,
      });
    }
    return ranges;
  }

  async indexOf(board: Board): Promise<number | null> {
    const index = await this.wider.indexOf(board);
    if (index === null) return null;
    const part = this.parts[bisect(0, this.parts.length, (at) => this.parts[at].to > index)];
    if (isUnfiltered(part)) return part.first + index - part.from;
    const run = await readBoards(this, part.first, part.end, this.readers);
    return part.first + rankInRun(run, this.problem.n, board);
  }

  /** The parts that hold these boards, with neighbours joined so that one query fetches them. */
  #partsBetween(from: number, to: number): Part[] {
    const joined: Part[] = [];
    let place = bisect(0, this.parts.length, (at) => this.parts[at].end > from);
    for (let reached = from; reached < to; place++) {
      const part = trimmed(this.parts[place], from, to);
      const last = joined.at(-1);
      if (last?.to === part.from) Object.assign(last, { to: part.to, end: part.end });
      else joined.push(part);
      reached = part.end;
    }
    return joined;
  }
}

/** Such a part may hold billions of boards, and is never read whole. */
function isUnfiltered({ from, to, first, end }: Part): boolean {
  return to - from === end - first;
}

/** A copy that is cut down to the boards from `from` up to `to`, if their places in it are known. */
function trimmed(part: Part, from: number, to: number): Part {
  if (!isUnfiltered(part)) return { ...part };
  const [first, end] = [Math.max(from, part.first), Math.min(to, part.end)];
  return { from: part.from + first - part.first, to: part.to + end - part.end, first, end };
}
