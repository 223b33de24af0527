import { bisect } from "../../engine/queens/bisect.js";
import { type FileSource, type Section, sizeOf } from "./sections.js";

/** Enough that fetching, formatting and sending overlap. It bounds an export's memory. */
const BATCHES_AHEAD = 2;
const LARGE_BYTES = 2 ** 20;
const PIECE_BYTES = 2 ** 18;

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
      if (ahead.push(batch) > BATCHES_AHEAD) yield* piecesOf(await ahead.shift()!);
    }
    const size = sizeOf([section]);
    [start, end] = [start - size, end - size];
  }
  for (const batch of ahead) yield* piecesOf(await batch);
}

/**
 * Gives a large batch as copies, and then lets its memory go. A batch has waited long enough for V8
 * to take it for long-lived, and so dozens would stay until the next full collection.
 */
function* piecesOf(batch: Uint8Array): Generator<Uint8Array> {
  const buffer = batch.buffer as ArrayBuffer;
  if (buffer.byteLength < LARGE_BYTES) {
    yield batch;
    return;
  }
  for (let start = 0; start < batch.length; start += PIECE_BYTES) {
    yield Buffer.from(batch.subarray(start, start + PIECE_BYTES));
  }
  structuredClone(buffer, { transfer: [buffer] });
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
