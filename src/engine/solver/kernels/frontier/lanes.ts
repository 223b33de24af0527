// A vector holds eight u16 lanes or four u32 lanes. Unwanted lanes are removed by moving the others
// to the front, in order. A table has an entry for each set of lanes to drop: that shuffle, and the
// number of bytes that it keeps.

export const VECTOR_BYTES = 16;

const ENTRY_BYTES = 2 * VECTOR_BYTES;
const DROPS = memory.data(ENTRY_BYTES << 8, 32);

// A u32 lane is dropped as two u16 lanes, so one table serves both.
for (let dropped = 0; dropped < 1 << 8; dropped++) {
  const entry = DROPS + ENTRY_BYTES * dropped;
  let kept = 0;
  for (let byte = 0; byte < VECTOR_BYTES; byte++) {
    if (!(dropped & (1 << (byte >> 1)))) store<u8>(entry + kept++, byte);
  }
  store<u32>(entry, kept, VECTOR_BYTES);
}

/** The lanes that are zero in two vectors, found together as that takes fewer instructions. */
export function zeroLanes<Lane>(first: v128, second: v128): u32 {
  if (sizeof<Lane>() == 2) return i8x16.bitmask(isZero<u8>(i8x16.narrow_i16x8_s(first, second)));
  return i8x16.bitmask(i8x16.narrow_i16x8_s(isZero<Lane>(first), isZero<Lane>(second)));
}

function isZero<Lane>(lanes: v128): v128 {
  return v128.eq<Lane>(lanes, i32x4.splat(0));
}

/** The argument for `v128.swizzle`. */
export function shuffleDropping(lanes: u32): v128 {
  return v128.load(ENTRY_BYTES * lanes, DROPS);
}

export function bytesKept(lanes: u32): usize {
  return load<u32>(ENTRY_BYTES * lanes, DROPS + VECTOR_BYTES);
}

/** 0, 1, 2 and so on. */
export function laneNumbers<Lane>(): v128 {
  return sizeof<Lane>() == 2 ? i16x8(0, 1, 2, 3, 4, 5, 6, 7) : i32x4(0, 1, 2, 3);
}

export function evenLanes<Lane>(first: v128, second: v128): v128 {
  if (sizeof<Lane>() == 2) return v128.shuffle<u16>(first, second, 0, 2, 4, 6, 8, 10, 12, 14);
  return v128.shuffle<u32>(first, second, 0, 2, 4, 6);
}
