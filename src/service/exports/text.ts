// Files of text, in which the place of every board is known before any is written.

import type { BoardRun } from "../../engine/queens/board.js";
import {
  bytesPerBoard,
  fieldNames,
  fileEnding,
  TEXT_FORMATS,
  type TextFormat,
} from "../../engine/queens/formats.js";
import { writeText } from "../../engine/solver/file-kernel.js";
import type { Slice } from "./file-options.js";

/** What decides the bytes of a board. `from` is the index of the file's first. */
interface Layout {
  format: TextFormat;
  n: number;
  from: number;
  index?: boolean;
}

/** All that decides a file's bytes, beside its boards. */
export interface TextFile extends Layout, Slice {
  header: boolean;
}

export function headerOf({ n, header, index = false }: TextFile): Uint8Array {
  return new TextEncoder().encode(header ? `${fieldNames(n, index).join(",")}\n` : "");
}

export function endingOf({ format, from, to }: TextFile): Uint8Array {
  return fileEnding(format, to - from);
}

/** The bytes of all indexes below `index`, each with its comma. */
function indexBytesBelow(index: number): number {
  let bytes = 2 * index;
  for (let power = 10; power < index; power *= 10) bytes += index - power;
  return bytes;
}

/** The bytes that the boards from index `from` up to `to` take. */
export function bytesBetween({ format, n, index }: Layout, from: number, to: number): number {
  const indexBytes = index ? indexBytesBelow(to) - indexBytesBelow(from) : 0;
  return (to - from) * bytesPerBoard(format, n) + indexBytes;
}

/** The bytes of a run of the file's boards, the first of which has the index `first`. */
export function formatRun(layout: Layout, run: BoardRun, first: number): Uint8Array {
  const { format, n, index, from } = layout;
  const syntax = TEXT_FORMATS[format];
  const cells = Array.from({ length: n }, (_, column) => syntax.cell(column, n) + syntax.separator);
  const bytes = new Uint8Array(bytesBetween(layout, first, first + run.length / n));
  writeText(bytes, run, { ...syntax, cells }, index ? first : null);
  if (syntax.brackets && first === from) bytes[0] = syntax.brackets[0].charCodeAt(0);
  return bytes;
}
