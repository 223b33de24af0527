import { type Entries, isNumeric, Notation } from "./entries.js";
import type { Reading } from "./reading.js";

const NAMES: Record<Notation, string> = {
  [Notation.Grid]: "grids of queens and empty squares",
  [Notation.BinaryGrid]: "grids of 0 and 1",
  [Notation.Fen]: "FEN",
  [Notation.Algebraic]: "algebraic squares, with rank 1 at the bottom",
  [Notation.List]: "column lists",
  [Notation.Digits]: "digit strings",
  [Notation.Pairs]: "(row, column) pairs",
  [Notation.Unknown]: "text in no known notation",
};

/** How a text was read, in words. */
export function readAs(entries: Entries, { n, boards, base }: Reading): string {
  if (boards.length === 0) return "an empty list";
  const counts = new Uint32Array(Notation.Unknown + 1);
  boards.forEach((entry) => {
    if (entries.size(entry) === n) counts[entries.notation(entry)]++;
  });
  const used = [...counts.keys()].filter((notation) => counts[notation] > 0);
  if (used.length === 0) used.push(entries.notation(boards[0]));
  const describe = (notation: Notation): string => {
    if (!isNumeric(notation)) return NAMES[notation];
    const numbered = entries.areListsNumbered && notation === Notation.List ? "numbered " : "";
    return `${numbered}${NAMES[notation]}, ${base === null ? "taken to count" : "counted"} from ${base ?? 0}`;
  };
  return used
    .sort((a, b) => counts[b] - counts[a])
    .map(describe)
    .join("; ");
}
