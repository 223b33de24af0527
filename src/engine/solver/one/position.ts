import { type Grid, type SquareSet, topBit } from "./grid.js";

/** The count of a group that has its queen: above any number of candidates. */
export const SETTLED = 1 << 20;

/**
 * The candidates still open, and how many each group has. Every change is followed through: a group
 * with one candidate left gets its queen, and one with none makes the change return false, after
 * which the position is good only for `pop` or `load`.
 */
export class Position {
  /** Words and candidates visited: a measure of time that is the same on every machine. */
  work = 0;
  /** The group that last ran out of candidates. */
  emptied = 0;
  /** A stack of frames, each a SquareSet followed by the groups' counts. */
  readonly #frames: Int32Array;
  readonly #frameSize: number;
  #openAt = 0;
  /** Groups that have come down to one candidate. */
  readonly #singles: Uint8Array;
  #singleCount = 0;
  readonly #grid: Grid;

  constructor(grid: Grid) {
    this.#grid = grid;
    this.#frameSize = grid.words + grid.groupCount;
    this.#frames = new Int32Array((grid.n + 1) * this.#frameSize);
    this.#singles = new Uint8Array(grid.groupCount);
  }

  load(open: SquareSet): boolean {
    const { words, groupCount, families } = this.#grid;
    const frames = this.#frames;
    this.#openAt = this.#singleCount = 0;
    frames.fill(0, words, this.#frameSize).set(open);
    for (let word = 0; word < words; word++) {
      for (let bits = open[word]; bits !== 0; bits ^= 1 << topBit(bits)) {
        for (const family of families) frames[words + family[32 * word + topBit(bits)]]++;
        this.work += 4;
      }
    }
    this.work += this.#frameSize;
    for (let group = 0; group < groupCount; group++) {
      if (!this.#noteCount(group, frames[words + group])) return false;
    }
    return this.#settleSingles();
  }

  /** Saves the position for `pop`. */
  push(): void {
    const from = this.#openAt;
    this.#openAt += this.#frameSize;
    this.#frames.copyWithin(this.#openAt, from, this.#openAt);
  }

  pop(): void {
    this.#openAt -= this.#frameSize;
  }

  place(candidate: number): boolean {
    this.#singleCount = 0;
    return this.#settle(candidate) && this.#settleSingles();
  }

  /** The candidate must be open, and hold no queen. */
  close(candidate: number): boolean {
    this.#singleCount = 0;
    return this.#closeBits(candidate >> 5, 1 << candidate) && this.#settleSingles();
  }

  closeAll(candidates: SquareSet): boolean {
    this.#singleCount = 0;
    return candidates.every((bits, word) => this.#closeBits(word, bits)) && this.#settleSingles();
  }

  count(group: number): number {
    return this.#frames[this.#openAt + this.#grid.words + group];
  }

  openSquares(): SquareSet {
    return this.#frames.slice(this.#openAt, this.#openAt + this.#grid.words);
  }

  /** One of a group's open candidates. `rank` runs from 0 to their number - 1. */
  candidateIn(group: number, rank: number): number {
    const { words, members } = this.#grid;
    for (let word = 0; word < words; word++) {
      let bits = this.#frames[this.#openAt + word] & members[group * words + word];
      for (; bits !== 0; bits ^= 1 << topBit(bits)) {
        if (rank-- === 0) return 32 * word + topBit(bits);
      }
    }
    throw new Error(`Group ${group} has fewer candidates than its count.`);
  }

  #settleSingles(): boolean {
    for (let next = 0; next < this.#singleCount; next++) {
      const group = this.#singles[next];
      if (this.count(group) === 1 && !this.#settle(this.candidateIn(group, 0))) return false;
    }
    return true;
  }

  #settle(candidate: number): boolean {
    const { words, families, attacks } = this.#grid;
    const frames = this.#frames;
    const openAt = this.#openAt;
    const attacksAt = this.#grid.attacksAt(candidate);
    // Twice, so that it stays above SETTLED while the group's other candidates are closed.
    for (const family of families) frames[openAt + words + family[candidate]] = 2 * SETTLED;
    this.work += 2 * words + 16;
    for (let word = 0; word < words; word++) {
      const bits = frames[openAt + word] & attacks[attacksAt + word];
      if (bits !== 0 && !this.#closeBits(word, bits)) return false;
    }
    return true;
  }

  #closeBits(word: number, bits: number): boolean {
    const { words, families } = this.#grid;
    const frames = this.#frames;
    const countsAt = this.#openAt + words;
    frames[this.#openAt + word] ^= bits;
    for (; bits !== 0; bits ^= 1 << topBit(bits)) {
      const candidate = 32 * word + topBit(bits);
      this.work += 4;
      for (let family = 0; family < families.length; family++) {
        const group = families[family][candidate];
        if (!this.#noteCount(group, --frames[countsAt + group])) return false;
      }
    }
    return true;
  }

  #noteCount(group: number, count: number): boolean {
    if (count > 1) return true;
    if (count === 1) this.#singles[this.#singleCount++] = group;
    else this.emptied = group;
    return count === 1;
  }
}
