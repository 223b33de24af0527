import { bisect } from "../../engine/queens/bisect.js";
import { type FileSource, type Section, sizeOf } from "./sections.js";

/** Enough that fetching, formatting and sending overlap. It bounds an export's memory. */
const BATCHES_AHEAD = 2;

/** From `start` up to, but without, `end`. */
export interface ByteRange {
  start: number;
  end: number;
}

/** A file, or a range of it. Its bytes are made no faster than they are taken. */
export async function* fileBytes(
  sections: Section[],
  source: FileSource,
  range: ByteRange | null,
): AsyncGenerator<Uint8Array> {
  const ahead: Promise<Uint8Array>[] = [];
  let { start, end } = range ?? { start: 0, end: Infinity };
  for (const section of sections) {
    for (const batch of batchesOf(section, source, { start, end })) {
      // Nobody awaits the batches that are under way when the reader leaves.
      batch.catch(() => {});
      if (ahead.push(batch) > BATCHES_AHEAD) yield await ahead.shift()!;
    }
    const size = sizeOf([section]);
    [start, end] = [start - size, end - size];
  }
  yield* ahead;
}

/** Starts each batch as it is asked for. The range counts from the section's first byte. */
function* batchesOf(
  section: Section,
  source: FileSource,
  { start, end }: ByteRange,
): Generator<Promise<Uint8Array>> {
  const { itemCount, batchItems } = section;
  const first = bisect(0, itemCount, (item) => section.bytesOf(item + 1) > start);
  const last = bisect(first, itemCount, (item) => section.bytesOf(item) >= end);
  for (let from = first; from < last; from += batchItems) {
    const position = section.bytesOf(from);
    yield section
      .make(source, from, Math.min(from + batchItems, last))
      .then((bytes) => bytes.subarray(Math.max(start - position, 0), end - position));
  }
}
