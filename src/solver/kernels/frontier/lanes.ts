// A vector holds eight u16 lanes or four u32 lanes. Unwanted lanes are removed by moving the others
// to the front, in order. The lanes to drop are given as a bit each, as `v128.bitmask` gives them.

export const VECTOR_BYTES = 16;

const NARROW_SHUFFLES = memory.data(VECTOR_BYTES << 8, 16);
const WIDE_SHUFFLES = memory.data(VECTOR_BYTES << 4, 16);

fillShuffles(NARROW_SHUFFLES, sizeof<u16>());
fillShuffles(WIDE_SHUFFLES, sizeof<u32>());

function fillShuffles(table: usize, laneBytes: i32): void {
  for (let dropped = 0; dropped < 1 << (VECTOR_BYTES / laneBytes); dropped++) {
    let out = table + VECTOR_BYTES * dropped;
    for (let byte = 0; byte < VECTOR_BYTES; byte++) {
      if (!(dropped & (1 << (byte / laneBytes)))) store<u8>(out++, byte);
    }
  }
}

/** The argument for `v128.swizzle` that drops these lanes. */
export function shuffleDropping<Lane>(dropped: i32): v128 {
  if (sizeof<Lane>() == 2) return v128.load(VECTOR_BYTES * dropped, NARROW_SHUFFLES);
  return v128.load(VECTOR_BYTES * dropped, WIDE_SHUFFLES);
}

export function bytesKept<Lane>(dropped: i32): usize {
  return VECTOR_BYTES - sizeof<Lane>() * popcnt(dropped);
}

export function isZero<Lane>(lanes: v128): v128 {
  return v128.eq<Lane>(lanes, i32x4.splat(0));
}

/** 0, 1, 2 and so on. */
export function laneNumbers<Lane>(): v128 {
  return sizeof<Lane>() == 2 ? i16x8(0, 1, 2, 3, 4, 5, 6, 7) : i32x4(0, 1, 2, 3);
}
