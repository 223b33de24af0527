// A search between two slices, as bytes: a version, each group's failures, then each cube's share
// and squares. Numbers are big-endian.

import type { Grid } from "./grid.js";
import type { Cube } from "./search.js";

/** Raised whenever the layout or the numbering of a grid's candidates changes. */
const SCOPE_VERSION = 1;

export interface SavedSearch {
  failures: Uint32Array;
  cubes: Cube[];
}

export function encodeScope({ failures, cubes }: SavedSearch): Uint8Array {
  const cubeBytes = cubes.reduce((sum, { open }) => sum + 8 + open.byteLength, 0);
  const view = new DataView(new ArrayBuffer(1 + failures.byteLength + cubeBytes));
  view.setUint8(0, SCOPE_VERSION);
  failures.forEach((count, group) => view.setUint32(1 + 4 * group, count));
  let at = 1 + failures.byteLength;
  for (const { open, share } of cubes) {
    view.setFloat64(at, share);
    open.forEach((bits, word) => view.setInt32(at + 8 + 4 * word, bits));
    at += 8 + open.byteLength;
  }
  return new Uint8Array(view.buffer);
}

export function decodeScope(scope: Uint8Array, grid: Grid): SavedSearch {
  if (scope[0] !== SCOPE_VERSION) {
    throw malformed(`its version is ${scope[0] ?? "missing"}, not ${SCOPE_VERSION}`);
  }
  const cubesAt = 1 + 4 * grid.groupCount;
  const cubeBytes = 8 + 4 * grid.words;
  if (scope.length <= cubesAt || (scope.length - cubesAt) % cubeBytes !== 0) {
    throw malformed(`its ${scope.length} bytes do not fit the problem`);
  }
  const view = new DataView(scope.buffer, scope.byteOffset, scope.length);
  const failures = new Uint32Array(grid.groupCount).map((_, group) =>
    view.getUint32(1 + 4 * group),
  );
  const candidates = grid.openSquares();
  const cubes: Cube[] = [];
  for (let at = cubesAt; at < scope.length; at += cubeBytes) {
    const share = view.getFloat64(at);
    if (!(share > 0 && share <= 1)) throw malformed(`a cube has the share ${share}`);
    const open = candidates.map((_, word) => view.getInt32(at + 8 + 4 * word));
    if (open.some((bits, word) => bits & ~candidates[word])) {
      throw malformed("a cube has a square that the problem lacks");
    }
    cubes.push({ open, share });
  }
  return { failures, cubes };
}

function malformed(cause: string): Error {
  return new Error(`The scope of a shard with the goal ONE is malformed: ${cause}.`);
}
