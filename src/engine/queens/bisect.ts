/** The first whole number from `low` on at which a condition starts to hold. `high` if none is below that. */
export function bisect(low: number, high: number, holds: (index: number) => boolean): number {
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
