// Collects the solutions of one search, sorts them and writes them out as boards. A solution is
// held as a path: the columns below the prefix, five bits each, first row highest, so that numeric
// order is lexicographic order. The last row is left out, as it takes the one column that remains.

export const COLUMN_BITS = 5;
/** The search carries a path in two 32-bit lanes of this many rows each. */
export const ROWS_PER_WORD = 6;
export const MAX_LISTED_ROWS = 2 * ROWS_PER_WORD + 1;
export const MAX_BOARDS = 1 << 16;

const DIGIT_BITS = 2 * COLUMN_BITS;
const DIGIT_MASK = (1 << DIGIT_BITS) - 1;
const MIN_RADIX_SORT = 64;

const paths = new StaticArray<u64>(MAX_BOARDS);
const spare = new StaticArray<u64>(MAX_BOARDS);
const nextSlot = new StaticArray<i32>(1 << DIGIT_BITS);

export function setPath(index: i32, highWord: u32, lowWord: u32): void {
  paths[index] = (u64(highWord) << (ROWS_PER_WORD * COLUMN_BITS)) | lowWord;
}

/** A radix sort on the first four rows leaves little for an insertion sort to finish. */
export function sortPaths(count: i32, rowsLeft: i32): void {
  const lowBits = (rowsLeft - 1) * COLUMN_BITS - 2 * DIGIT_BITS;
  if (count >= MIN_RADIX_SORT && lowBits >= 0) {
    sortByDigit(paths, spare, count, lowBits);
    sortByDigit(spare, paths, count, lowBits + DIGIT_BITS);
  }
  for (let i = 1; i < count; i++) {
    const path = paths[i];
    let slot = i;
    for (; slot > 0 && paths[slot - 1] > path; slot--) paths[slot] = paths[slot - 1];
    paths[slot] = path;
  }
}

function sortByDigit(from: StaticArray<u64>, to: StaticArray<u64>, count: i32, shift: i32): void {
  nextSlot.fill(0);
  for (let i = 0; i < count; i++) nextSlot[i32(from[i] >> shift) & DIGIT_MASK]++;
  for (let digit = 0, slot = 0; digit <= DIGIT_MASK; digit++) {
    const pathsWithDigit = nextSlot[digit];
    nextSlot[digit] = slot;
    slot += pathsWithDigit;
  }
  for (let i = 0; i < count; i++) {
    const digit = i32(from[i] >> shift) & DIGIT_MASK;
    to[nextSlot[digit]++] = from[i];
  }
}

/** Writes a byte for each row of each board. Copies 32 bytes of `prefix`, so `out` needs slack. */
export function writeBoards(out: usize, count: i32, size: i32, prefix: usize, depth: i32): void {
  let freeColumnSum = (size * (size - 1)) / 2;
  for (let row = 0; row < depth; row++) freeColumnSum -= load<u8>(prefix + row);

  for (let i = 0; i < count; i++, out += size) {
    v128.store(out, v128.load(prefix));
    v128.store(out, v128.load(prefix, 16), 16);
    let path = paths[i];
    let lastColumn = freeColumnSum;
    for (let row = size - 2; row >= depth; row--, path >>= COLUMN_BITS) {
      const column = i32(path) & ((1 << COLUMN_BITS) - 1);
      store<u8>(out + row, column);
      lastColumn -= column;
    }
    if (depth < size) store<u8>(out + size - 1, lastColumn);
  }
}
