// An export holds a few megabytes for as long as its reader likes, so exports are limited in number.

import type { Response } from "express";
import type { Caller } from "../../service/callers/caller.js";
import { FairShare, type Release } from "../../service/callers/fair-share.js";
import { HttpError } from "./error-handler.js";

/** A reader that takes nothing for this long gives up its place. It can resume with Range. */
const STALL_MS = 60_000;
/** Small enough that a slow reader is seen to take something within that time. */
const PIECE_BYTES = 2 ** 18;

export class ExportPlaces {
  readonly #places: FairShare;

  /** Callers who have less than their part may pass `maxExports`, but never the `ceiling`. */
  constructor(
    private readonly maxExports: number,
    ceiling = Infinity,
  ) {
    this.#places = new FairShare({
      name: "an export",
      capacity: maxExports,
      canOverdraw: true,
      ceiling,
    });
  }

  /** For a range. Readers of Parquet ask for many at once, and take a refusal for a broken file. */
  waitFor(caller: Caller): Promise<Release> {
    return this.#places.take(caller, 1, STALL_MS);
  }

  /** Throws the refusal, since a whole file can last too long to be waited for. */
  take({ key, budget }: Caller): Release {
    const { maxExports } = this;
    const ownLimit = budget.isPublic ? Math.ceil(maxExports / 2) : maxExports;
    if (this.#places.heldBy(key) >= ownLimit) {
      throw noPlace(`${ownLimit} exports at once for one caller`);
    }
    const release = budget.isPublic ? this.#places.tryTake(key) : this.#places.overdraw(key);
    if (!release) throw noPlace(`${maxExports} exports at once`);
    return release;
  }
}

function noPlace(limit: string): HttpError {
  const message = `The limit of ${limit} is reached. Try again when one of yours has ended.`;
  return new HttpError(429, "LIMIT_EXCEEDED", message, { "Retry-After": "5" });
}

/**
 * Passes a file's bytes on, and closes the response if they are not taken. The socket's own timeout
 * would take twice its time to notice, because it counts a partial write as activity.
 */
export async function* untilStalled(
  file: AsyncIterable<Uint8Array>,
  response: Pick<Response, "destroy">,
  stallMs = STALL_MS,
): AsyncGenerator<Uint8Array> {
  for await (const bytes of file) {
    const timer = setTimeout(() => response.destroy(), stallMs);
    try {
      for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
        yield bytes.subarray(start, start + PIECE_BYTES);
        timer.refresh();
      }
    } finally {
      clearTimeout(timer);
    }
  }
}
