// Sorts half boards into buckets by their sieve, and keeps only their chunks. Buckets are in
// Gray-code order, so that neighbours differ in one bit, with those of tied boards last.

import { HalfBoards } from "./halves";
import { MAX_SIEVES, sieveBits } from "./keys";
import { Scratch } from "./scratch";

/** Boards are read, and overwritten, a block at a time. So tied ones start a block of their own. */
export const BLOCK_BOARDS = 128;

/** For each sieve, first the size of its bucket in bytes, and then where its next board goes. */
const CURSORS = memory.data(4 * MAX_SIEVES, 16);

/** The sieve of the bucket at some position among the untied (0) or the tied (1) ones. */
export function sieveAt(position: i32, tied: i32): i32 {
  return (tied << sieveBits) | (position ^ (position >> 1));
}

export class Buckets {
  /** A u32 for each board. */
  readonly chunks: Scratch = new Scratch();
  /** For each sieve, the index of its bucket's first board, and of the one after its last. */
  readonly starts: StaticArray<i32> = new StaticArray<i32>(MAX_SIEVES);
  readonly ends: StaticArray<i32> = new StaticArray<i32>(MAX_SIEVES);

  start(tied: i32): i32 {
    return this.starts[sieveAt(0, tied)];
  }

  end(tied: i32): i32 {
    return this.ends[sieveAt((1 << sieveBits) - 1, tied)];
  }

  /** `routes` is the list's table from sieve.ts. */
  sort(list: HalfBoards, routes: usize): void {
    const start = list.keys.start;
    const end = start + 8 * list.length;
    memory.fill(CURSORS, 0, 8 << sieveBits);
    for (let at = start; at < end; at += 8) {
      const cursor = 4 * load<u32>(routes + 8 * load<u32>(at, 4), 4);
      store<u32>(cursor, load<u32>(cursor, CURSORS) + 4, CURSORS);
    }

    this.chunks.reserve(4 * (list.length + 2 * BLOCK_BOARDS));
    this.layOut(0, 0);
    this.layOut(1, (this.end(0) + BLOCK_BOARDS - 1) & -BLOCK_BOARDS);

    for (let at = start; at < end; at += 8) {
      const route = routes + 8 * load<u32>(at, 4);
      const cursor = 4 * load<u32>(route, 4);
      const to = load<u32>(cursor, CURSORS);
      store<u32>(cursor, to + 4, CURSORS);
      store<u32>(to, load<u32>(at) | load<u32>(route));
    }
  }

  private layOut(tied: i32, board: i32): void {
    const chunks = this.chunks.start;
    const starts = this.starts;
    const ends = this.ends;
    for (let position = 0, count = 1 << sieveBits; position < count; position++) {
      const sieve = sieveAt(position, tied);
      const bytes = load<u32>(4 * sieve, CURSORS);
      store<usize>(4 * sieve, chunks + 4 * board, CURSORS);
      starts[sieve] = board;
      board += bytes / 4;
      ends[sieve] = board;
    }
  }
}
