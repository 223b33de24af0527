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
  return withMirror(n, (queen) => below(queen, queen << 1, queen >>> 1));
}

/** Adds up `count` for each first queen in the left half twice, and for one in the middle once. */
function withMirror(n, count) {
  let total = 0;
  for (let column = 0; 2 * column < n; column++) {
    total += (2 * column + 1 === n ? 1 : 2) * count(1 << column);
  }
  return total;
}

function toroidalCount(n) {
  const all = -1 >>> (32 - n);
  const left = (mask) => ((mask << 1) | (mask >>> (n - 1))) & all;
  const right = (mask) => ((mask >>> 1) | (mask << (n - 1))) & all;
  function below(columns, rising, falling) {
    if (columns === all) return 1;
    let count = 0;
    for (let open = all & ~(columns | rising | falling); open !== 0; open &= open - 1) {
      const queen = open & -open;
      count += below(columns | queen, left(rising | queen), right(falling | queen));
    }
    return count;
  }
  return withMirror(n, (queen) => below(queen, left(queen), right(queen)));
}

function superqueenCount(n) {
  const all = -1 >>> (32 - n);
  function below(columns, rising, falling, last, beforeLast) {
    if (columns === all) return 1;
    const leaps = (last << 2) | (last >>> 2) | (beforeLast << 1) | (beforeLast >>> 1);
    let count = 0;
    for (let open = all & ~(columns | rising | falling | leaps); open !== 0; open &= open - 1) {
      const queen = open & -open;
      count += below(columns | queen, (rising | queen) << 1, (falling | queen) >>> 1, queen, last);
    }
    return count;
  }
  return withMirror(n, (queen) => below(queen, queen << 1, queen >>> 1, queen, 0));
}

function noTouchCount(n) {
  const all = -1 >>> (32 - n);
  function below(columns, last) {
    if (columns === all) return 1;
    let count = 0;
    for (let open = all & ~(columns | (last << 1) | (last >>> 1)); open !== 0; open &= open - 1) {
      const queen = open & -open;
      count += below(columns | queen, queen);
    }
    return count;
  }
  return withMirror(n, (queen) => below(queen, queen));
}

/** The same plain search for each set of rules. */
export const BASELINES = {
  CLASSIC: baselineCount,
  NO_TOUCH: noTouchCount,
  TOROIDAL: toroidalCount,
  SUPERQUEEN: superqueenCount,
};
