// Turns runs of boards into the bytes of files, through the files kernel.

import type { BoardRun } from "../queens/board.js";
import { MAX_ENUMERATED_N } from "../queens/problem.js";
import { compileKernel } from "./kernel.js";

/** The kernel's output holds this many of the longest lines. */
const TEXT_BOARDS = 512;
/** The most that the kernel takes at once. */
export const PAGE_BOARDS = 32_768;

interface Kernel extends Record<
  "BOARDS" | "OUTPUT" | "CELLS" | "CELL_BYTES" | "BOUNDS",
  WebAssembly.Global
> {
  memory: WebAssembly.Memory;
  writeText(n: number, count: number, firstIndex: number): number;
  prepareColumns(n: number, count: number): void;
  writeColumn(n: number, count: number, row: number): number;
}

let instance: Kernel | undefined;

const loadKernel = (): Kernel =>
  (instance ??= new WebAssembly.Instance(compileKernel("files")).exports as Kernel);

const bytesAt = (address: WebAssembly.Global): Uint8Array =>
  new Uint8Array(loadKernel().memory.buffer, address.value);

/** ASCII. Each column's cell ends in a separator of one byte, which `close` replaces in the last row. */
export interface BoardSyntax {
  open: string;
  cells: string[];
  close: string;
}

/** Fills `target` with the run as text. Given a `firstIndex`, each board starts with its index. */
export function writeText(
  target: Uint8Array,
  run: BoardRun,
  { open, cells, close }: BoardSyntax,
  firstIndex: number | null,
): void {
  const kernel = loadKernel();
  const [boards, output, table] = [kernel.BOARDS, kernel.OUTPUT, kernel.CELLS].map(bytesAt);
  const width = kernel.CELL_BYTES.value;
  const padded = [open, close, ...cells].map(
    (text) => text.padEnd(width - 1) + String.fromCharCode(text.length),
  );
  new TextEncoder().encodeInto(padded.join(""), table);

  const n = cells.length;
  for (let first = 0, at = 0; first * n < run.length; first += TEXT_BOARDS) {
    const block = run.subarray(first * n, (first + TEXT_BOARDS) * n);
    boards.set(block);
    const index = firstIndex === null ? -1 : firstIndex + first;
    const length = kernel.writeText(n, block.length / n, index);
    target.set(output.subarray(0, length), at);
    at += length;
  }
}

/** One row of some boards, as the body of a Parquet page whose dictionary is 0 to n − 1. */
export interface ColumnPage {
  bytes: Uint8Array;
  count: number;
  min: number;
  max: number;
}

/** A page for each row, of at most `PAGE_BOARDS` boards. */
export function columnPages(run: BoardRun, n: number): ColumnPage[] {
  const kernel = loadKernel();
  const [boards, output, bounds] = [kernel.BOARDS, kernel.OUTPUT, kernel.BOUNDS].map(bytesAt);
  const count = run.length / n;
  boards.set(run);
  kernel.prepareColumns(n, count);
  return Array.from({ length: n }, (_, row) => ({
    bytes: output.slice(0, kernel.writeColumn(n, count, row)),
    count,
    min: bounds[row],
    max: bounds[MAX_ENUMERATED_N + row],
  }));
}
