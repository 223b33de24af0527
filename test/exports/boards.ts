import fc from "fast-check";
import { compareBoards } from "../../src/engine/queens/board.js";

/** Ascending permutations of any size. Some repeat, so that every row has long runs and short ones. */
export const anyBoards = (maxCount) =>
  fc.integer({ min: 1, max: 32 }).chain((n) => {
    const board = fc.shuffledSubarray([...Array(n).keys()], { minLength: n });
    const copies = fc.oneof(fc.constant(1), fc.integer({ min: 1, max: maxCount / 10 }));
    return fc.array(fc.tuple(board, copies), { maxLength: 20, size: "max" }).map((pairs) => ({
      n,
      boards: pairs.flatMap(([columns, count]) => Array(count).fill(columns)).sort(compareBoards),
    }));
  });

/** Zero, and indexes shortly before they gain a digit or outgrow 32 bits. */
export const firstIndexes = fc
  .tuple(fc.constantFrom(0, 10, 1000, 1e6, 2 ** 31, 2 ** 32, 1e10, 1e14), fc.nat(30))
  .map(([edge, before]) => Math.max(edge - before, 0));
