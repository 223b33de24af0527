// A stored job has counted some slices and not others, so a slice must keep its meaning: the order
// of the kernel's units, the ranking of sides, and the order of the symmetric searches.

import { parseProblem } from "../../../src/engine/queens/problem.js";
import { toShards } from "../../../src/engine/solver/counter/scope.js";
import { solve } from "../../../src/engine/solver/counter/strategy.js";

test.each([
  [12, true, 3, 7, 28060n],
  [13, true, 3, 7, 87196n],
  [16, false, 20, 41, 3592480n],
  [17, false, 200, 401, 3622128n],
  [18, true, 150, 211, 5227696n],
  [19, false, 1000, 2003, 79912416n],
  [20, false, 3000, 5003, 20641776n],
  [21, false, 51811, 100003, 59875392n],
  [22, false, 109311, 200003, 4205936n],
])(
  "n=%i, fundamental %s: if slice %i of %i changes, raise PLAN_VERSION",
  (n, fundamental, first, of, scaledCount) => {
    const [shard] = toShards({ first, end: first + 1, of }, 1);
    expect(solve(parseProblem({ n, fundamental }), shard).scaledCount).toBe(scaledCount);
  },
);
