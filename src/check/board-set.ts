type Numbers = Uint8Array | Uint16Array;

/** A hash set of boards that stay where they are, in one array of columns. */
export class BoardSet {
  readonly #n: number;
  readonly #columns: Numbers;
  /** Open addressing. A slot is a board's start in the columns plus 1, and then its index. */
  readonly #slots: Uint32Array;

  constructor(n: number, columns: Numbers, capacity: number) {
    this.#n = n;
    this.#columns = columns;
    this.#slots = new Uint32Array(2 * 2 ** Math.ceil(Math.log2(1.5 * capacity + 1)));
  }

  /** Adds the board at `start`, and returns the index under which it was first added. */
  add(start: number, index: number): number {
    const slot = this.#find(this.#columns, start);
    if (this.#slots[slot] === 0) {
      this.#slots[slot] = start + 1;
      this.#slots[slot + 1] = index;
    }
    return this.#slots[slot + 1];
  }

  has(columns: Numbers, start: number): boolean {
    return this.#slots[this.#find(columns, start)] !== 0;
  }

  /** The board's slot, or the empty one where it belongs. */
  #find(columns: Numbers, start: number): number {
    const n = this.#n;
    const own = this.#columns;
    const slots = this.#slots;
    let hash = 0;
    for (let row = 0; row < n; row++) hash = Math.imul(hash ^ columns[start + row], 0x9e3779b1);
    const mask = slots.length - 2;
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 2) & mask) {
      if (slots[slot] === 0) return slot;
      const other = slots[slot] - 1;
      let row = 0;
      while (row < n && own[other + row] === columns[start + row]) row++;
      if (row === n) return slot;
    }
  }
}

/** Tests boards of one size in time linear in n, and allocates nothing while it does. */
export class SolutionTest {
  /** For each column and diagonal, the last test that found a queen on it. */
  readonly #marks: Uint32Array;
  #test = 0;

  constructor(private readonly n: number) {
    this.#marks = new Uint32Array(5 * n);
  }

  /** The board is the n numbers from `start`, which count from `base`. */
  passes(numbers: Numbers, start: number, base: number): boolean {
    const { n } = this;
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
