/** A seeded generator that gives the same numbers on every machine: it uses only 32-bit integers. */
export class Random {
  readonly #state = Uint32Array.of(0x9e3779b9, 0x243f6a88, 0xb7e15162, 1);

  constructor(seed: string) {
    for (let i = 0; i < seed.length; i++) {
      this.#state[0] ^= seed.charCodeAt(i);
      this.#word();
      this.#word();
    }
    for (let i = 0; i < 12; i++) this.#word();
  }

  /** Uniform in [0, 1), with 53 bits. */
  fraction(): number {
    return ((this.#word() >>> 11) * 2 ** 32 + this.#word()) / 2 ** 53;
  }

  /** A uniform whole number from 0 to `limit` - 1. */
  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const result = [...items];
    for (let last = result.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [result[last], result[other]] = [result[other], result[last]];
    }
    return result;
  }

  /** One step of Chris Doty-Humphrey's small fast counting generator, sfc32. */
  #word(): number {
    const state = this.#state;
    const output = (state[0] + state[1] + state[3]++) >>> 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + output;
    return output;
  }
}
