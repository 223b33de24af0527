// The shorter list of half boards becomes probes. A probe is the offsets, as four u16, of the sets
// that its rest key selects in the chunk tables. Probes with the same sieve key, and alike in being
// tied or not, form a bucket, padded to whole groups with probes that match nothing.

import { chunkBits, EMPTY_SET_OFFSET, SET_BYTES } from "./blocks";
import { HalfBoards } from "./halves";
import { MAX_SIEVE_BITS, sieveBits, splitIntoKeys } from "./keys";
import { Scratch } from "./scratch";

export const PROBE_BYTES = 8;
export const GROUP_PROBES = 8;
export const GROUP_BYTES = GROUP_PROBES * PROBE_BYTES;
export const MAX_BUCKETS = 2 << MAX_SIEVE_BITS;

const IN_EVERY_CHUNK: u64 = 0x0001_0001_0001_0001;
const EMPTY_PROBE = u64(EMPTY_SET_OFFSET) * IN_EVERY_CHUNK;

@unmanaged
export class Bucket {
  start!: usize;
  end!: usize;
  /** Offset of the bucket's set in the sieve table. */
  sieveOffset!: usize;
  /** 1 if its boards are tied, else 0. */
  tied!: i32;
}

const BUCKETS = memory.data(MAX_BUCKETS * offsetof<Bucket>(), 16);
const probes = new Scratch();
const nextProbe = new StaticArray<i32>(MAX_BUCKETS);

export function bucketAt(index: i32): Bucket {
  return changetype<Bucket>(BUCKETS + index * offsetof<Bucket>());
}

/** Returns the number of buckets, none of which is empty. */
export function arrangeProbes(list: HalfBoards): i32 {
  const tiedFlag = 1 << sieveBits;
  const keyCount = 2 * tiedFlag;
  nextProbe.fill(0, 0, keyCount);
  splitIntoKeys(list, false, tiedFlag, nextProbe);

  let buckets = 0;
  let end = probes.reserve(list.length * PROBE_BYTES + keyCount * GROUP_BYTES);
  for (let key = 0; key < keyCount; key++) {
    const bytes = nextProbe[key] * PROBE_BYTES;
    if (bytes == 0) continue;
    const bucket = bucketAt(buckets++);
    bucket.sieveOffset = (key & ~tiedFlag) * SET_BYTES;
    bucket.tied = i32(key >= tiedFlag);
    bucket.start = end;
    nextProbe[key] = i32(end);
    end += (bytes + GROUP_BYTES - 1) & -GROUP_BYTES;
    bucket.end = end;
    for (let at = end - GROUP_BYTES; at < end; at += 16) v128.store(at, i64x2.splat(EMPTY_PROBE));
  }

  const width = chunkBits();
  const chunkMask = u64((1 << width) - 1) * IN_EVERY_CHUNK;
  const pairMask = u64((1 << (2 * width)) - 1) * 0x1_0000_0001;
  const tableStarts = u64(0x0003_0002_0001_0000) << width;
  const listEnd = list.boards.start + 8 * list.length;
  for (let at = list.boards.start; at < listEnd; at += 8) {
    // Spread the key over two words, then over four half words.
    const rest = u64(load<u32>(at));
    const pairs = (rest | ((rest >> (2 * width)) << 32)) & pairMask;
    const lowChunks = pairs & chunkMask & 0x0000_ffff_0000_ffff;
    const chunks = lowChunks | ((pairs ^ lowChunks) << (16 - width));
    const key = load<i32>(at, 4);
    const probe = nextProbe[key];
    nextProbe[key] = probe + PROBE_BYTES;
    store<u64>(probe, (chunks | tableStarts) * SET_BYTES);
  }
  return buckets;
}
