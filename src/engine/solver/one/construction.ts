// Direct ways to one solution of an empty board. Each gives null where there is none.

import type { Random } from "../../queens/random.js";
import { isImpossibleSize } from "../../queens/rule-sets.js";

/**
 * A classic board. Queens step down by knight's moves, over the odd columns and then the even ones.
 * Where n mod 6 is 2 or 3 the two staircases would share a diagonal, and a few queens change places.
 */
export function constructBoard(n: number): number[] | null {
  if (n === 2 || n === 3) return null;
  const columns = [...Array(n).keys()];
  const odd = columns.filter((column) => column % 2 === 1);
  const even = columns.filter((column) => column % 2 === 0);
  if (n % 6 === 2) return [...odd, 2, 0, ...even.slice(3), 4];
  if (n % 6 === 3) return [...odd.slice(1), 1, ...even.slice(2), 0, 2];
  return [...odd, ...even];
}

/**
 * A toroidal board, on which each queen stands a fixed step to the right of the one above. That misses
 * no column and no diagonal if the step and both its neighbours share no factor with n.
 */
export function linearBoard(n: number, random?: Random): number[] | null {
  if (isImpossibleSize("TOROIDAL", n)) return null;
  const lines = [...Array(n).keys()];
  const steps = lines.filter((step) => greatestDivisor(step ** 3 - step, n) === 1);
  const [first, step] = random ? [random.below(n), random.shuffled(steps)[0]] : [0, steps[0]];
  return lines.map((row) => (first + row * step) % n);
}

const greatestDivisor = (a: number, b: number): number => (b ? greatestDivisor(b, a % b) : a);
