// Passes keep the boards that they unpack, so that the next filter need not fetch or unpack them.
//
// All lists lie in one shared buffer, which is used again and never replaced. A buffer that threads
// have seen is freed only once each of them has collected its garbage, so new ones would pile up.

import type { Job } from "../../store/job.js";
import type { Cache } from "../cache.js";
import type { Span } from "./sections.js";

export class UnpackedList {
  readonly #ends = new Map<number, number>();

  /** A byte for each row. Only the spans that have been added are filled in. */
  constructor(readonly boards: Uint8Array) {}

  has({ from, to }: Span): boolean {
    return (this.#ends.get(from) ?? from) >= to;
  }

  add({ from, to }: Span): void {
    this.#ends.set(from, to);
  }
}

const TAG = "unpacked";

export class UnpackedLists {
  /** The most of the buffer that has ever been in use. The system gives the rest no memory. */
  bytes = 0;
  #buffer?: SharedArrayBuffer;
  #end = 0;
  #passes = 0;

  constructor(
    private readonly cache: Cache,
    private readonly maxBytes: number,
  ) {}

  find({ id }: Job): UnpackedList | undefined {
    return this.cache.get(`${TAG} ${id}`);
  }

  /** The list is undefined if there is no room for it. No thread may use it after `pass` has ended. */
  async use<Result>(job: Job, pass: (list?: UnpackedList) => Promise<Result>): Promise<Result> {
    const list = this.find(job) ?? this.#allocate(job);
    if (!list) return pass();
    this.#passes++;
    return pass(list).finally(() => this.#passes--);
  }

  #allocate({ id, n, readable }: Job): UnpackedList | undefined {
    const bytes = n * Number(readable);
    if (this.#end + bytes > this.maxBytes) {
      if (bytes > this.maxBytes || this.#passes > 0) return undefined;
      this.cache.forget(TAG);
      this.#end = 0;
    }
    this.#buffer ??= new SharedArrayBuffer(this.maxBytes);
    const list = new UnpackedList(new Uint8Array(this.#buffer, this.#end, bytes));
    this.#end += bytes;
    this.bytes = Math.max(this.bytes, this.#end);
    this.cache.set(`${TAG} ${id}`, list, { bytes: bytes / 1000, tags: [id, TAG] });
    return list;
  }
}
