// Classic boards, packed by the codec kernel. The data is a series of blocks, each behind its length
// and readable alone, so that a page decodes one or two of them, and a long read several at once.

import type { BoardRun } from "../../queens/board.js";
import { compileKernel } from "../kernel.js";

/** Part of the format. */
const BLOCK_BOARDS = 512;

interface CodecExports {
  memory: WebAssembly.Memory;
  BOARDS: WebAssembly.Global;
  CODE: WebAssembly.Global;
  BOARDS_SLOT_BYTES: WebAssembly.Global;
  CODE_SLOT_BYTES: WebAssembly.Global;
  slotsFor(n: number): number;
  encode(n: number, count: number): number;
  decode(n: number, count: number): void;
}

class Codec {
  readonly kernel = new WebAssembly.Instance(compileKernel("codec")).exports as CodecExports;
  readonly boards = new Uint8Array(this.kernel.memory.buffer, this.kernel.BOARDS.value);
  readonly code = new Uint8Array(this.kernel.memory.buffer, this.kernel.CODE.value);
  readonly boardsSlot = this.kernel.BOARDS_SLOT_BYTES.value;
  readonly codeSlot = this.kernel.CODE_SLOT_BYTES.value;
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
  const { kernel, boards, code, boardsSlot, codeSlot } = (codec ??= new Codec());
  const run = new Uint8Array((to - from) * n);
  const bounds = blockBounds(data, Math.ceil(to / BLOCK_BOARDS));
  const batchBoards = kernel.slotsFor(n) * BLOCK_BOARDS;
  for (let first = from - (from % BLOCK_BOARDS); first < to; first += batchBoards) {
    const count = Math.min(to - first, batchBoards);
    const slots = Math.ceil(count / BLOCK_BOARDS);
    for (let slot = 0, block = first / BLOCK_BOARDS; slot < slots; slot++, block++) {
      code.set(data.subarray(bounds[block] + 2, bounds[block + 1]), slot * codeSlot);
    }
    kernel.decode(n, count);
    for (let slot = 0, index = first; slot < slots; slot++, index += BLOCK_BOARDS) {
      const start = Math.max(from - index, 0) * n;
      const end = Math.min(to - index, BLOCK_BOARDS) * n;
      const wanted = boards.subarray(slot * boardsSlot + start, slot * boardsSlot + end);
      run.set(wanted, (index - from) * n + start);
    }
  }
  return run;
}

/** Where each of the first `count` blocks starts, and where the last of them ends. */
function blockBounds(data: Uint8Array, count: number): number[] {
  const bounds = [0];
  for (let at = 0; bounds.length <= count; bounds.push(at)) {
    at += 2 + (data[at] | (data[at + 1] << 8));
    if (at > data.length) throw new Error("The chunk is damaged: its data ends too soon.");
  }
  return bounds;
}
