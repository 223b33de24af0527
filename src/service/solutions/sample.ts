import { boardsOf } from "../../engine/queens/board.js";
import { Random } from "../../engine/queens/random.js";
import type { BoardList } from "./board-list.js";

/** Up to this many boards, one read of them all is cheaper than a read for each of a large sample. */
const SHORT_LIST = 8192;

/** Distinct whole numbers below `total`: the start of a shuffle that stores only what it moved. */
export function drawIndexes(total: number, count: number, random: Random): number[] {
  const moved = new Map<number, number>();
  return Array.from({ length: Math.min(count, total) }, (_, drawn) => {
    const place = drawn + random.below(total - drawn);
    const index = moved.get(place) ?? place;
    moved.set(place, moved.get(drawn) ?? drawn);
    return index;
  });
}

export async function sample(list: BoardList, count: number, seed: string): Promise<Uint8Array[]> {
  list.requireAll("A sample");
  const indexes = drawIndexes(list.count, count, new Random(seed));
  if (list.count <= SHORT_LIST) {
    const all = boardsOf(await list.read(0, list.count), list.problem.n);
    return indexes.map((index) => all[index]);
  }
  // One at a time, so that a large sample leaves connections and threads for other requests.
  const boards = [];
  for (const index of indexes) boards.push(await list.read(index, index + 1));
  return boards;
}
