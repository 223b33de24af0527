// A count is cut into equal slices. A shard holds a range of them, and is named after the first.

import type { Shard } from "../shard.js";

export interface SliceRange {
  first: number;
  /** Exclusive. */
  end: number;
  /** The slices of the whole job. It is stored, so that a release may size new jobs otherwise. */
  of: number;
}

const SCOPE_BYTES = 12;

/** Shares a range evenly among at most `maxShards` shards, none of them empty. */
export function toShards({ first, end, of }: SliceRange, maxShards: number): Shard[] {
  const length = Math.min(maxShards, end - first);
  const boundary = (shard: number): number => first + Math.floor((shard * (end - first)) / length);
  return Array.from({ length }, (_, i) =>
    toShard({ first: boundary(i), end: boundary(i + 1), of }),
  );
}

export function readScope(scope: Uint8Array): SliceRange {
  if (scope.length !== SCOPE_BYTES) {
    throw new Error(`A counting shard's scope has ${SCOPE_BYTES} bytes, not ${scope.length}.`);
  }
  const view = new DataView(scope.buffer, scope.byteOffset, scope.length);
  const [first, end, of] = [0, 4, 8].map((offset) => view.getUint32(offset));
  if (first >= end || end > of) {
    throw new Error(`A counting shard's scope cannot be slices ${first} up to ${end} of ${of}.`);
  }
  return { first, end, of };
}

function toShard({ first, end, of }: SliceRange): Shard {
  return { start: toBytes(first), scope: toBytes(first, end, of), weight: (end - first) / of };
}

/** Big-endian, so that bytes sort as numbers do. */
function toBytes(...words: number[]): Uint8Array {
  const view = new DataView(new ArrayBuffer(4 * words.length));
  words.forEach((word, i) => view.setUint32(4 * i, word));
  return new Uint8Array(view.buffer);
}
