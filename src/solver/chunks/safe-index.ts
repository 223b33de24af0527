// Classic boards, packed by the codec kernel. The data is a series of blocks, each behind its length
// and readable alone, so that a page decodes one or two of them.

import type { BoardRun } from "../../queens/board.js";
import { compileKernel } from "../kernel.js";

/** Part of the format. */
const BLOCK_BOARDS = 512;

interface CodecExports {
  memory: WebAssembly.Memory;
  BOARDS: WebAssembly.Global;
  CODE: WebAssembly.Global;
  encode(n: number, count: number): number;
  decode(n: number, count: number): void;
}

class Codec {
  readonly kernel = new WebAssembly.Instance(compileKernel("codec")).exports as CodecExports;
  readonly boards = new Uint8Array(this.kernel.memory.buffer, this.kernel.BOARDS.value);
  readonly code = new Uint8Array(this.kernel.memory.buffer, this.kernel.CODE.value);
}

let codec: Codec | undefined;

export function packSafeIndex(run: BoardRun, n: number): Uint8Array {
  const { kernel, boards, code } = (codec ??= new Codec());
  // Packing never takes more than a byte for each row.
  const data = new Uint8Array(run.length + 2 * Math.ceil(run.length / (BLOCK_BOARDS * n)));
  let end = 0;
  for (let at = 0; at < run.length; at += BLOCK_BOARDS * n) {
    const block = run.subarray(at, at + BLOCK_BOARDS * n);
    boards.set(block);
    const length = kernel.encode(n, block.length / n);
    data[end++] = length & 255;
    data[end++] = length >> 8;
    data.set(code.subarray(0, length), end);
    end += length;
  }
  return data.slice(0, end);
}

export function unpackSafeIndex(data: Uint8Array, n: number, from: number, to: number): BoardRun {
  const { kernel, boards, code } = (codec ??= new Codec());
  const run = new Uint8Array((to - from) * n);
  for (let first = 0, at = 0; first < to; first += BLOCK_BOARDS) {
    const start = at + 2;
    at = start + (data[at] | (data[at + 1] << 8));
    if (at > data.length) throw new Error("The chunk is damaged: its data ends too soon.");
    if (first + BLOCK_BOARDS <= from) continue;
    const count = Math.min(to - first, BLOCK_BOARDS);
    const skipped = Math.max(from - first, 0);
    code.set(data.subarray(start, at));
    kernel.decode(n, count);
    run.set(boards.subarray(skipped * n, count * n), (first + skipped - from) * n);
  }
  return run;
}
