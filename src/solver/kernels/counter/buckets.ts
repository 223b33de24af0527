// Sorts half boards into buckets by their sieve, and keeps only their chunks. Buckets are in
// Gray-code order, so that neighbours differ in one bit, with those of tied boards last.

import { HalfBoards } from "./halves";
import { MAX_SIEVES, tieFlag } from "./keys";
import { Scratch } from "./scratch";

/** Readers take whole blocks, and so may run past the end. */
const SLACK_BYTES = 1024;
/** For each sieve, first the size of its bucket in bytes, and then where its next board goes. */
const CURSORS = memory.data(4 * MAX_SIEVES, 16);

export class Buckets {
  /** A u32 for each board. */
  readonly chunks: Scratch = new Scratch();
  boards: i32 = 0;
  /** No bucket is empty. */
  length: i32 = 0;
  firstTied: i32 = 0;
  readonly sieves: StaticArray<i32> = new StaticArray<i32>(MAX_SIEVES + 1);
  /** The index of each bucket's first board, and then the number of boards. */
  readonly starts: StaticArray<i32> = new StaticArray<i32>(MAX_SIEVES + 1);

  sort(list: HalfBoards): void {
    const start = list.keys.start;
    const end = start + 8 * list.length;
    memory.fill(CURSORS, 0, 8 * tieFlag());
    for (let at = start; at < end; at += 8) {
      const cursor = 4 * load<u32>(at, 4);
      store<u32>(cursor, load<u32>(cursor, CURSORS) + 4, CURSORS);
    }

    this.chunks.reserve(4 * list.length + SLACK_BYTES);
    this.boards = this.length = 0;
    this.layOut(0);
    this.firstTied = this.length;
    if (this.boards < list.length) this.layOut(tieFlag());
    this.starts[this.length] = this.boards;

    for (let at = start; at < end; at += 8) {
      const cursor = 4 * load<u32>(at, 4);
      const to = load<u32>(cursor, CURSORS);
      store<u32>(cursor, to + 4, CURSORS);
      store<u32>(to, load<u32>(at));
    }
  }

  private layOut(flag: i32): void {
    const chunks = this.chunks.start;
    const sieves = this.sieves;
    const starts = this.starts;
    let boards = this.boards;
    let length = this.length;
    for (let i = 0, count = tieFlag(); i < count; i++) {
      const sieve = flag | (i ^ (i >> 1));
      const bytes = load<u32>(4 * sieve, CURSORS);
      store<usize>(4 * sieve, chunks + 4 * boards, CURSORS);
      sieves[length] = sieve;
      starts[length] = boards;
      boards += bytes / 4;
      length += i32(bytes != 0);
    }
    this.boards = boards;
    this.length = length;
  }
}
