// What is drawn on a board.

import type { CSSProperties, ReactNode } from "react";
import type { Square } from "../../engine/queens/board.js";
import { regionAt } from "../../engine/queens/regions.js";

const PEARLS = [
  [14, 30],
  [31, 20],
  [50, 16],
  [69, 20],
  [86, 30],
];

export function Queen(): ReactNode {
  return (
    <svg className="queen" viewBox="-5 -5 110 110" aria-hidden>
      <path d="M27 68 14 32l18 19-1-29 12 26 7-30 7 30 12-26-1 29 18-19-13 36q-3 4 0 9 5 4 4 8-27 7-54 0-1-4 4-8 3-5 0-9z" />
      {PEARLS.map(([x, y]) => (
        <circle key={x} cx={x} cy={y} r="5.5" />
      ))}
      <path className="bands" d="M31 68q19-5 38 0M31 77q19-4 38 0" />
    </svg>
  );
}

export function Cross(): ReactNode {
  return (
    <svg className="cross" viewBox="0 0 10 10" aria-hidden>
      <path d="m3.6 3.6 2.8 2.8m0-2.8L3.6 6.4" />
    </svg>
  );
}

/** Hues this far apart never repeat, and neighbours in the sequence differ most. */
const GOLDEN_ANGLE = 137.5;

/** A region's colour, and its outline for those who cannot tell colours apart. */
export function regionStyle(regions: readonly string[], { row, column }: Square): CSSProperties {
  const region = regionAt(regions, row, column);
  const edge = (down: number, right: number): string =>
    regions[row + down]?.[column + right] === regions[row][column] ? "0" : "1.5px";
  return {
    backgroundColor: `oklch(${[0.89, 0.78, 0.84][region % 3]} 0.09 ${70 + region * GOLDEN_ANGLE})`,
    borderWidth: [edge(-1, 0), edge(0, 1), edge(1, 0), edge(0, -1)].join(" "),
  };
}
