// The format's sizes, and the memory that the host reads and writes: a slot of code and a slot of
// boards for each block. Their addresses are constants, which saves registers in the inner loops.

export const MAX_SIZE = 32;
export const BLOCK_BOARDS = 512;
export const SLOTS = 8;

// Slots are read and written a word or more at a time, and so have slack at the end.
/** At most five bits for each row and five for the shared length. */
export const CODE_SLOT_BYTES = (BLOCK_BOARDS * 5 * (MAX_SIZE + 1)) / 8 + 8;
export const BOARDS_SLOT_BYTES = (BLOCK_BOARDS + 4) * MAX_SIZE;

export const CODE = memory.data(SLOTS * CODE_SLOT_BYTES, 16);
export const BOARDS = memory.data(SLOTS * BOARDS_SLOT_BYTES, 16);

/** ⌈log₂(choices)⌉ */
export function bitsFor(choices: i32): i32 {
  return 32 - clz(choices - 1);
}

/** At least 57 bits of CODE, from bit `position` on. */
export function bitsAt(position: i32): u64 {
  return load<u64>(position >> 3, CODE) >> (position & 7);
}

export function columnAt(board: i32, row: i32): i32 {
  return load<u8>(board + row, BOARDS);
}

/** Starts the board at this offset in BOARDS as a copy of the one before. */
export function repeatBoard(board: i32, n: i32): void {
  if (n > 16) v128.store(board, v128.load(board - n, BOARDS + 16), BOARDS + 16);
  v128.store(board, v128.load(board - n, BOARDS), BOARDS);
}
