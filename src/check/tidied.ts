import { type Resemblance, resemblance } from "./resemblance.js";
import { tidy } from "./tidy.js";

const MAX_REMEMBERED = { phrases: 4096, length: 200 };

export class Tidied {
  readonly bytes: Buffer;
  #likeness?: Resemblance | null;

  constructor(readonly text: string) {
    this.bytes = Buffer.from(text);
  }

  /** Of use only where the text is still in no plain notation, and so worked out on demand. */
  get likeness(): Resemblance | null {
    if (this.#likeness === undefined) this.#likeness = resemblance(this.text);
    return this.#likeness;
  }
}

/** Tidying is slow, and a text repeats itself: grids of "♛" have only n different rows. */
export class TidiedPhrases {
  readonly #remembered = new Map<string, Tidied>();

  of(phrase: string): Tidied {
    const known = this.#remembered.get(phrase);
    if (known) return known;
    const tidied = new Tidied(tidy(phrase));
    if (this.#remembered.size === MAX_REMEMBERED.phrases) this.#remembered.clear();
    if (phrase.length <= MAX_REMEMBERED.length) this.#remembered.set(phrase, tidied);
    return tidied;
  }
}
