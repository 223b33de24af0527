// A Parquet file is a mark, its row groups, and a footer that lists them.

import { type BoardRun, joinRuns } from "../../../engine/queens/board.js";
import type { Slice } from "../file-options.js";
import { footerOf, MARK } from "./footer.js";
import { columnSizes, GROUP_BOARDS, rowGroup, singleBoardGroup } from "./row-group.js";

/** All that decides a file's bytes, beside its boards. */
export interface ParquetFile extends Slice {
  n: number;
  index: boolean;
}

export const groupCount = ({ from, to }: Slice): number => Math.ceil((to - from) / GROUP_BOARDS);

/** The index of a group's first board. After the last group, it is the file's `to`. */
export const firstOfGroup = ({ from, to }: Slice, group: number): number =>
  Math.min(from + group * GROUP_BOARDS, to);

/** The bytes that a file's first groups take. */
export function bytesOfGroups(file: ParquetFile, groups: number): number {
  const bytesOf = (count: number): number => {
    const { index, row } = columnSizes(file.n, count, file.index);
    return index + file.n * row;
  };
  const boards = firstOfGroup(file, groups) - file.from;
  const [full, rest] = [Math.floor(boards / GROUP_BOARDS), boards % GROUP_BOARDS];
  return (full && full * bytesOf(GROUP_BOARDS)) + (rest && bytesOf(rest));
}

/** The footer's entries from `firstGroup` on. `edges` has the first and last board of each group. */
export function footerEntries(file: ParquetFile, firstGroup: number, edges: BoardRun): Uint8Array {
  const { n, index } = file;
  const edge = (position: number): BoardRun => edges.subarray(position * n, (position + 1) * n);
  const entries = Array.from({ length: edges.length / n / 2 }, (_, position) => {
    const group = firstGroup + position;
    const firstIndex = firstOfGroup(file, group);
    const count = firstOfGroup(file, group + 1) - firstIndex;
    return footerOf(n, index).entry({
      start: MARK.length + bytesOfGroups(file, group),
      count,
      sizes: columnSizes(n, count, index),
      firstIndex,
      firstBoard: edge(2 * position),
      lastBoard: edge(2 * position + 1),
    });
  });
  return joinRuns(entries);
}

/** A whole file, for a list whose length is known only at its end. */
export async function* parquetStream(
  runs: AsyncIterable<BoardRun> | BoardRun[],
  n: number,
): AsyncGenerator<Uint8Array> {
  const edges: BoardRun[] = [];
  let count = 0;
  yield MARK;
  for await (const run of inGroups(runs, GROUP_BOARDS * n)) {
    edges.push(Uint8Array.of(...run.subarray(0, n), ...run.subarray(-n)));
    count += run.length / n;
    yield rowGroup(run, n, null);
  }
  yield footerOf(n, false).start(count);
  yield footerEntries({ n, index: false, from: 0, to: count }, 0, joinRuns(edges));
  yield footerOf(n, false).end(count);
}

async function* inGroups(
  runs: AsyncIterable<BoardRun> | BoardRun[],
  groupLength: number,
): AsyncGenerator<BoardRun> {
  let held: BoardRun[] = [];
  let length = 0;
  for await (const run of runs) {
    held.push(run);
    for (length += run.length; length >= groupLength; length -= groupLength) {
      const joined = joinRuns(held);
      held = [joined.subarray(groupLength)];
      yield joined.subarray(0, groupLength);
    }
  }
  if (length > 0) yield joinRuns(held);
}

/** A whole file of one board, which may have more columns than a run's bytes can hold. */
export function singleBoardParquet(board: readonly number[]): Uint8Array {
  const footer = footerOf(board.length, false);
  const group = { start: MARK.length, count: 1, sizes: columnSizes(1, 1, false), firstIndex: 0 };
  const entry = footer.entry({ ...group, firstBoard: board, lastBoard: board });
  return Buffer.concat([MARK, singleBoardGroup(board), footer.start(1), entry, footer.end(1)]);
}
