// Only the diagonals that cross into the other half matter when two half boards are matched. They
// are split into two keys: the sieve, a few central diagonals that are most often occupied and rule
// out whole groups of boards at once, and the rest.
//
// The other half sees the same diagonals in exactly the opposite order: bit i of a key conflicts
// with bit (width - 1 - i) of the other half's key.

import { odd, size } from "./geometry";
import { HalfBoards } from "./halves";

export const MAX_SIEVE_BITS = 10;

/** Widths of the keys, both directions together. */
export let sieveBits = 0;
export let restBits = 0;

export function chooseKeyWidths(): void {
  const crossing = 2 * (size - 1 - odd);
  sieveBits = max(6, crossing - 32);
  restBits = crossing - sieveBits;
}

/**
 * Replaces each board by two u32, its rest key and then its sieve key, with `tiedFlag` added to the
 * sieve key of tied boards. Counts the boards of each sieve key in `histogram`. The two halves must
 * differ in `opposite`, so that they choose the same diagonals when these cannot be centred exactly.
 */
export function splitIntoKeys(
  list: HalfBoards,
  opposite: bool,
  tiedFlag: i32,
  histogram: StaticArray<i32>,
): void {
  const sieveWidth = sieveBits >> 1;
  const restWidth = restBits >> 1;
  const sieveShift = (restWidth + i32(opposite)) >> 1;
  const inBothWords: u64 = 0x1_0000_0001;
  const sieveMask = u64((1 << sieveWidth) - 1) * inBothWords;
  const belowSieve = u64((1 << sieveShift) - 1) * inBothWords;
  const aboveSieve = (u64((1 << restWidth) - 1) * inBothWords) ^ belowSieve;

  const start = list.boards.start;
  const end = start + 8 * list.length;
  const firstTied = start + 8 * list.firstTied;
  for (let at = start; at < end; at += 8) {
    const board = load<u64>(at);
    const rest = (board & belowSieve) | ((board >> sieveWidth) & aboveSieve);
    const sieve = joinWords((board >> sieveShift) & sieveMask, sieveWidth);
    const key = at < firstTied ? sieve : sieve | tiedFlag;
    store<i32>(at, joinWords(rest, restWidth));
    store<i32>(at, key, 4);
    histogram[key]++;
  }
}

/** Puts the high word next to the low one; each holds `width` bits. */
function joinWords(words: u64, width: i32): i32 {
  return i32(words | (words >> (32 - width)));
}
