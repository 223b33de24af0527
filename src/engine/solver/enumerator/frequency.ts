/** For each square, the solutions with a queen on it, from the tallies of the boards that were solved. */
export function squareFrequency(
  n: number,
  tallies: ArrayLike<number>,
  mirrored: boolean,
): number[][] {
  const at = (row: number, column: number): number => tallies[row * n + column] ?? 0;
  return Array.from({ length: n }, (_, row) =>
    Array.from(
      { length: n },
      (_, column) => at(row, column) + (mirrored ? at(row, n - 1 - column) : 0),
    ),
  );
}
