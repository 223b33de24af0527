// Reads an answer in one way only. The wrapping comes off, every notation reads the text by itself,
// and the one that explains most of it is the reading. Boards of different notations are never added
// together. A long text is read in batches, of which the first chooses the notation.

import { Entries, type Group } from "./entries.js";
import { type Format, FORMAT_NAMES } from "../queens/check-formats.js";
import type { ReadOptions } from "./entry.js";
import { checkSize, decideReading, type Reading } from "./reading.js";
import { type Segment, Segmenter } from "./segments.js";
import { findWrapping, plainText, type Wrapping } from "./unwrap.js";

const BLOCK_LENGTH = 2 ** 20;
/** In segments. The first batch doubles until some notation finds a board in it, up to the limit. */
const BATCH = { size: 1000, limit: 64_000 };

export class Reader {
  #held = "";
  #wrapping: Wrapping | undefined;
  readonly #segmenter = new Segmenter((segment) => {
    if (this.#batch.push(segment) === this.#batchSize) this.#readBatch(false);
  });
  #batch: Segment[] = [];
  #batchSize = BATCH.size;
  #entries: Entries | undefined;

  constructor(private readonly options: ReadOptions = {}) {
    if (options.n !== undefined && options.n !== null) checkSize(options.n);
  }

  write(text: string): void {
    const held = (this.#held += text);
    if (held.length < BLOCK_LENGTH) return;
    // No colour code, comment or prefix may be cut in two.
    const mark = [..."\n\r]"].find((mark) => held.includes(mark));
    const end = mark ? held.lastIndexOf(mark) + 1 : held.length;
    this.#held = held.slice(end);
    this.#readBlock(held.slice(0, end), false);
  }

  end(): Reading {
    this.#readBlock(this.#held, true);
    return decideReading(this.#readBatch(true), this.#segmenter.comments, this.options);
  }

  #readBlock(block: string, isLast: boolean): void {
    const plain = plainText(block);
    const { remove, commentsIn } = (this.#wrapping ??= findWrapping(plain));
    const text = remove(plain);
    this.#segmenter.write(text, commentsIn(text), isLast);
  }

  #readBatch(isLast: boolean): Entries {
    const entries =
      this.#entries?.read(this.#batch, isLast) ??
      bestReading(this.#batch, isLast, this.options.format);
    if (this.#entries || explained(entries) >= 1 || this.#batch.length >= BATCH.limit) {
      this.#entries = entries;
      this.#batch = entries.pending;
    }
    this.#batchSize = Math.max(BATCH.size, 2 * this.#batch.length);
    return entries;
  }
}

function bestReading(segments: Segment[], isLast: boolean, given?: Format | null): Entries {
  return (given ? [given] : FORMAT_NAMES)
    .map((format) => new Entries(format).read(segments, isLast))
    .reduce((best, other) => (explained(other) > explained(best) ? other : best));
}

/** Counts boards, not lines. A solution counts double, and an unsure board only breaks a tie. */
function explained({ groups }: Entries): number {
  const weightOf = ({ isUnsure, isSolution, size }: Group): number =>
    isUnsure ? size * 1e-9 : isSolution ? 2 : 1;
  return groups.reduce((sum, group) => sum + group.count * weightOf(group), 0);
}
