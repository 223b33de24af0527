// Reads the notations that chess has: squares such as "b4 d3 a2 c1", and FEN.

import { fenOf } from "../queens/board.js";
import { quote } from "../queens/errors.js";
import { type Entry, Notation } from "./entries.js";
import { gridEntry, type Row } from "./grids.js";
import { countsUp, longestRun, wordsOf } from "./lists.js";
import { placed } from "./pairs.js";
import type { Segment } from "./segments.js";

const SQUARE = /^[q♛♕]?([a-z])(\d{1,9})$/i;
const FILES = "abcdefghijklmnopqrstuvwxyz";

export function readSquares({ text }: Segment): Entry | null {
  const words = wordsOf(
    text.replace(/^[^:=]{0,200}[:=](?=.*[a-z]\d)|^\s*\d+[.)]?\s/i, "").replaceAll(/[-:]/g, " "),
  );
  const run = longestRun(words, SQUARE);
  const notation = Notation.Algebraic;
  const fitting = words.filter((word) => SQUARE.test(word)).length;
  if (run.length < 4 && run.length < words.length) {
    if (fitting < 3 || 2 * fitting <= words.length) return null;
    const flaw = `${quote(words.find((word) => !SQUARE.test(word)) ?? "")} is not a square.`;
    return { notation, size: words.length, flaw, doubt: "remark" };
  }
  if (run.length === 0) return null;
  const squares = run.map((word) => {
    const [, file, rank] = SQUARE.exec(word) ?? [];
    return { row: Number(rank), column: FILES.indexOf(file.toLowerCase()) };
  });
  // As in "q1,q2,q3,q4".
  const isHeader =
    countsUp(squares.map(({ row }) => row).sort((a, b) => a - b)) &&
    squares.every(({ column }) => column === squares[0].column);
  return {
    ...placed(notation, squares, (rank) => squares.length - rank),
    doubt: isHeader ? "header" : run.length < 3 ? "remark" : undefined,
    write: (columns) =>
      columns
        .map((column, row) => FILES[column] + String(columns.length - row))
        .join(text.includes(",") ? "," : " "),
  };
}

export function readFen({ text }: Segment): Entry[] | null {
  if (!text.includes("/")) return null;
  const entries = text.split(/[\s,;|"'`:=()[\]{}]+/).flatMap((word): Entry[] => {
    const ranks = word.split("/");
    const foreign = word.replace(/[\dQq/.]/g, "").length;
    const isEmpty = ranks.length > 3 && ranks.every((rank) => rank === String(ranks.length));
    const hasPieces =
      foreign > 0 ? ranks.length > (/q/i.test(word) ? 2 : 3) : ranks.length > 1 && /q/i.test(word);
    if (!(hasPieces || isEmpty) || 4 * foreign > word.length) return [];
    if (foreign === 0) return [{ ...gridEntry(Notation.Fen, ranks.map(rankOf)), write: fenOf }];
    return [
      { notation: Notation.Fen, size: 0, flaw: `${quote(word)} is not FEN with queens alone.` },
    ];
  });
  return entries.length > 0 ? entries : null;
}

function rankOf(rank: string): Row {
  const row: Row = { width: 0, queens: [] };
  for (const part of rank.match(/\d{1,6}|./g) ?? []) {
    if (part === "Q" || part === "q") row.queens.push(row.width++);
    else row.width = Math.min(row.width + (part === "." ? 1 : Number(part)), 1e6);
  }
  return row;
}
