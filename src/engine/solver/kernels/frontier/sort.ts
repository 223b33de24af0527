import { MAX_WIDTH } from "./frontier";

const MIN_RADIX_SORT = 48;

const spare = new StaticArray<u64>(MAX_WIDTH);
const nextSlot = new StaticArray<i32>(256);

/** A radix sort on the top four bytes, which are eight rows, leaves little to an insertion sort. */
export function sortPaths(paths: StaticArray<u64>, count: i32): void {
  if (count >= MIN_RADIX_SORT) {
    sortByByte(paths, spare, count, 32);
    sortByByte(spare, paths, count, 40);
    sortByByte(paths, spare, count, 48);
    sortByByte(spare, paths, count, 56);
  }
  for (let i = 1; i < count; i++) {
    const path = paths[i];
    let slot = i;
    for (; slot > 0 && paths[slot - 1] > path; slot--) paths[slot] = paths[slot - 1];
    paths[slot] = path;
  }
}

function sortByByte(from: StaticArray<u64>, to: StaticArray<u64>, count: i32, shift: u64): void {
  nextSlot.fill(0);
  for (let i = 0; i < count; i++) nextSlot[i32(from[i] >> shift) & 255]++;
  for (let byte = 0, slot = 0; byte < 256; byte++) {
    const pathsWithByte = nextSlot[byte];
    nextSlot[byte] = slot;
    slot += pathsWithByte;
  }
  for (let i = 0; i < count; i++) {
    const path = from[i];
    const byte = i32(path >> shift) & 255;
    const slot = nextSlot[byte];
    nextSlot[byte] = slot + 1;
    to[slot] = path;
  }
}
