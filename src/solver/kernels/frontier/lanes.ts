// Removes unwanted lanes from a vector of four i32 by moving the others to the front, in order.
// The lanes to drop are a 4-bit mask, as `i32x4.bitmask` gives.

export const LANES = 4;

const SHUFFLES = memory.data(16 << LANES, 16);

for (let dropped = 0; dropped < 1 << LANES; dropped++) {
  for (let lane = 0, kept = 0; lane < LANES; lane++) {
    if (dropped & (1 << lane)) continue;
    const bytesOfLane = 0x03020100 + 0x04040404 * lane;
    store<i32>(SHUFFLES + 16 * dropped + 4 * kept++, bytesOfLane);
  }
}

/** The argument for `i8x16.swizzle` that drops these lanes. */
export function shuffleDropping(dropped: i32): v128 {
  return v128.load(16 * dropped, SHUFFLES);
}

export function bytesKept(dropped: i32): usize {
  return 4 * (LANES - popcnt(dropped));
}

export function isZero(lanes: v128): v128 {
  return i32x4.eq(lanes, i32x4.splat(0));
}

/** The position of the single bit in each lane, read from its exponent as a float. */
export function bitIndex(bit: v128): v128 {
  const exponent = i32x4.shr_u(f32x4.convert_i32x4_s(bit), 23);
  return v128.and(i32x4.sub(exponent, i32x4.splat(127)), i32x4.splat(31));
}
