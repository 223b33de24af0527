import type { CSSProperties } from "react";
import type { Square } from "../../queens/board.js";
import { regionAt } from "../../queens/regions.js";

/** Hues this far apart never repeat, and neighbours in the sequence differ most. */
const GOLDEN_ANGLE = 137.5;

/** A region's colour, and its outline for those who cannot tell colours apart. */
export function regionStyle(regions: readonly string[], { row, column }: Square): CSSProperties {
  const region = regionAt(regions, row, column);
  const edge = (down: number, right: number): string =>
    regions[row + down]?.[column + right] === regions[row][column] ? "0" : "1.5px";
  return {
    backgroundColor: `oklch(${region % 2 ? 0.79 : 0.88} 0.09 ${70 + region * GOLDEN_ANGLE})`,
    borderWidth: [edge(-1, 0), edge(0, 1), edge(1, 0), edge(0, -1)].join(" "),
  };
}
