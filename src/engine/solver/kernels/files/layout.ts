export const MAX_SIZE = 32;
/** Small enough for the processor's cache, as a block is read once for each row. */
const MAX_BOARDS = 4096;

// Both are read or written past the end of their data, and so have slack.
export const BOARDS = heap.alloc((MAX_BOARDS + 8) * MAX_SIZE);
export const OUTPUT = heap.alloc(2 ** 20);

export function checkBlock(n: i32, count: i32): void {
  assert(n >= 1 && n <= MAX_SIZE && count >= 0 && count <= MAX_BOARDS);
}
