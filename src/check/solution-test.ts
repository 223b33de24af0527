/** Tests boards of one size in time linear in n, and allocates nothing while it does. */
export class SolutionTest {
  readonly #n: number;
  /** For each column and diagonal, the last test that found a queen on it. */
  readonly #marks: Uint32Array;
  #test = 0;

  constructor(n: number) {
    this.#n = n;
    this.#marks = new Uint32Array(5 * n);
  }

  /** The board is the n numbers from `start`, which count from `base`. */
  passes(numbers: Uint8Array | Uint16Array, start: number, base: number): boolean {
    const n = this.#n;
    const marks = this.#marks;
    const test = ++this.#test;
    for (let row = 0; row < n; row++) {
      const column = numbers[start + row] - base;
      if (column < 0 || column >= n) return false;
      const rising = n + row + column;
      const falling = 4 * n + row - column;
      if (marks[column] === test || marks[rising] === test || marks[falling] === test) return false;
      marks[column] = marks[rising] = marks[falling] = test;
    }
    return true;
  }
}
