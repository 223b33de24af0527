// Boards under any rules: a byte for the rows shared with the board before, then one for each other.

import type { BoardRun } from "../../queens/board.js";

export function packSharedPrefix(run: BoardRun, n: number): Uint8Array {
  const data = new Uint8Array(run.length + run.length / n);
  let end = 0;
  for (let at = 0; at < run.length; at += n) {
    let row = 0;
    while (at > 0 && run[at + row] === run[at - n + row]) row++;
    data[end++] = row;
    while (row < n) data[end++] = run[at + row++];
  }
  return data.slice(0, end);
}

export function unpackSharedPrefix(
  data: Uint8Array,
  n: number,
  from: number,
  to: number,
): BoardRun {
  const run = new Uint8Array((to - from) * n);
  const board = new Uint8Array(n);
  let at = 0;
  for (let index = 0; index < to; index++) {
    for (let row = data[at++]; row < n; row++) board[row] = data[at++];
    if (index >= from) run.set(board, (index - from) * n);
  }
  if (at > data.length) throw new Error("The chunk is damaged: its data ends too soon.");
  return run;
}
