/** The plain bitmask search with mirror symmetry, only counting: the yardstick for every speed. */
export function baselineCount(n) {
  const all = -1 >>> (32 - n);
  function below(columns, rising, falling) {
    if (columns === all) return 1;
    let count = 0;
    for (let open = all & ~(columns | rising | falling); open !== 0; open &= open - 1) {
      const queen = open & -open;
      count += below(columns | queen, (rising | queen) << 1, (falling | queen) >>> 1);
    }
    return count;
  }
  let count = 0;
  for (let column = 0; 2 * column < n; column++) {
    const queen = 1 << column;
    count += (2 * column + 1 === n ? 1 : 2) * below(queen, queen << 1, queen >>> 1);
  }
  return count;
}
