import { type Grid, topBit } from "./grid.js";
import type { Position } from "./position.js";

const NOBODY = -1;

/**
 * A solution pairs each row with a column of its own, and likewise rows and columns with regions.
 * So where k groups of one family lie within k of another, those k have no room for any other
 * queen. Trying squares takes exponential time to see that; a bipartite matching sees it at once
 * (Régin's filter for "all different").
 *
 * Here the first family's groups are hosts and the second's guests, both numbered from 0. A set of
 * either takes two words.
 */
export class Pairing {
  readonly #grid: Grid;
  readonly #hosts: Uint8Array;
  readonly #guests: Uint8Array;
  /** For each host, the guests with which it shares an open candidate. */
  readonly #links: Int32Array;
  /** For each host, the guests that its own can be traded for along a chain of links. */
  readonly #reach: Int32Array;
  /** It is kept between calls, since most of it still holds. */
  readonly #hostOf: Int8Array;
  readonly #guestOf: Int8Array;
  readonly #tried = new Int32Array(2);

  constructor(grid: Grid, first: number, second: number) {
    const { n, families } = grid;
    this.#grid = grid;
    this.#hosts = families[first].map((group) => group - first * n);
    this.#guests = families[second].map((group) => group - second * n);
    this.#links = new Int32Array(2 * n);
    this.#reach = new Int32Array(2 * n);
    this.#hostOf = new Int8Array(n).fill(NOBODY);
    this.#guestOf = new Int8Array(n).fill(NOBODY);
  }

  /** Closes the candidates that no pairing uses. False if that leaves no solution. */
  narrow(position: Position): boolean {
    const { n, words } = this.#grid;
    const hosts = this.#hosts;
    const guests = this.#guests;
    const links = this.#links.fill(0);
    const open = position.openSquares();
    for (let word = 0; word < words; word++) {
      for (let bits = open[word]; bits !== 0; bits ^= 1 << topBit(bits)) {
        const candidate = 32 * word + topBit(bits);
        links[2 * hosts[candidate] + (guests[candidate] >> 5)] |= 1 << guests[candidate];
        position.work += 4;
      }
    }
    position.work += n * n;
    if (!this.#pairAll()) return false;
    this.#findReach();
    return position.closeAll(open.map((bits, word) => this.#unusedAmong(bits, word)));
  }

  /** A host may take a guest if the host that loses it can be passed the one that is set free. */
  #unusedAmong(bits: number, word: number): number {
    let unused = 0;
    for (; bits !== 0; bits ^= 1 << topBit(bits)) {
      const candidate = 32 * word + topBit(bits);
      const loser = this.#hostOf[this.#guests[candidate]];
      const freed = this.#guestOf[this.#hosts[candidate]];
      if (!has(this.#reach, loser, freed)) unused |= 1 << candidate;
    }
    return unused;
  }

  #pairAll(): boolean {
    const guestOf = this.#guestOf;
    for (let host = 0; host < guestOf.length; host++) {
      if (guestOf[host] === NOBODY || has(this.#links, host, guestOf[host])) continue;
      this.#hostOf[guestOf[host]] = NOBODY;
      guestOf[host] = NOBODY;
    }
    for (let host = 0; host < guestOf.length; host++) {
      if (guestOf[host] !== NOBODY) continue;
      this.#tried.fill(0);
      if (!this.#pair(host)) return false;
    }
    return true;
  }

  /** Finds the host a guest, moving other hosts on to other guests if it must. */
  #pair(host: number): boolean {
    for (let half = 0; half < 2; half++) {
      for (let bits; (bits = this.#links[2 * host + half] & ~this.#tried[half]) !== 0;) {
        const guest = 32 * half + topBit(bits);
        this.#tried[half] |= 1 << guest;
        if (this.#hostOf[guest] !== NOBODY && !this.#pair(this.#hostOf[guest])) continue;
        this.#hostOf[guest] = host;
        this.#guestOf[host] = guest;
        return true;
      }
    }
    return false;
  }

  /** Warshall's transitive closure. */
  #findReach(): void {
    const { n } = this.#grid;
    const reach = this.#reach;
    reach.set(this.#links);
    for (let via = 0; via < n; via++) {
      const guest = this.#guestOf[via];
      for (let host = 0; host < n; host++) {
        if (!has(reach, host, guest)) continue;
        reach[2 * host] |= reach[2 * via];
        reach[2 * host + 1] |= reach[2 * via + 1];
      }
    }
  }
}

function has(sets: Int32Array, host: number, guest: number): boolean {
  return (sets[2 * host + (guest >> 5)] & (1 << guest)) !== 0;
}
