const { clz32, imul } = Math;

/** For each row, a bit for each column that it may use. Column 31 makes a mask negative. */
export type Masks = readonly number[];

export function lowestColumn(mask: number): number {
  return 31 - clz32(mask & -mask);
}

export function countColumns(mask: number): number {
  const pairs = mask - ((mask >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export function columnsBelow(limit: number): number {
  return limit >= 32 ? -1 : ~(-1 << limit);
}

export function mirrorMask(mask: number, n: number): number {
  let mirrored = 0;
  for (let open = mask; open !== 0; open &= open - 1) mirrored |= 1 << (n - 1 - lowestColumn(open));
  return mirrored;
}
