// Turns runs of boards into the bytes of files, through the files kernel.

import type { BoardRun } from "../queens/board.js";
import { compileKernel } from "./kernel.js";

/** The kernel's output holds this many of the longest lines. */
const TEXT_BOARDS = 512;
/** The most that the kernel takes at once. It is a multiple of 8, so each block fills whole bytes. */
const PACKED_BOARDS = 4096;

interface Kernel extends Record<"BOARDS" | "OUTPUT" | "CELLS" | "CELL_BYTES", WebAssembly.Global> {
  memory: WebAssembly.Memory;
  writeText(n: number, count: number, firstIndex: number): number;
  packRow(n: number, count: number, row: number, bits: number): number;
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

/** Fills each target with one row of every board, at `bits` each, as Parquet packs them. */
export function packRows(targets: Uint8Array[], run: BoardRun, bits: number): void {
  const kernel = loadKernel();
  const [boards, output] = [kernel.BOARDS, kernel.OUTPUT].map(bytesAt);
  const n = targets.length;
  for (let first = 0; first * n < run.length; first += PACKED_BOARDS) {
    const block = run.subarray(first * n, (first + PACKED_BOARDS) * n);
    boards.set(block);
    targets.forEach((target, row) => {
      const length = kernel.packRow(n, block.length / n, row, bits);
      target.set(output.subarray(0, length), (first / 8) * bits);
    });
  }
}
