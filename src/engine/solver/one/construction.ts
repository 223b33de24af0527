/**
 * One solution of an empty board, or null for n=2 and n=3, which have none. Queens step down the
 * board by knight's moves, over the odd columns and then the even ones. Where n mod 6 is 2 or 3 the
 * two staircases would share a diagonal, and a few queens change places.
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
