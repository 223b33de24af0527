// Writes a board as the text writes its own.

import { fenOf } from "../queens/board.js";
import type { Group } from "./entries.js";
import { HEADER } from "./entry.js";
import type { Reading } from "./reading.js";
import { FILES } from "./squares.js";

export function writeBoard(
  columns: number[],
  { n, groups, base, entries: { format } }: Reading,
  model = groups.find(({ size, mayBe }) => size === n && mayBe !== HEADER),
): string {
  if (!model) return columns.join(",");
  if (format === "GRID") return drawGrid(columns, model);
  const [{ text, enclosed }] = model.segments;
  const written = columns.map((column) => column + (base ?? 0));
  const between = /\d([,;\t] ?| )\s*[a-z]?\d+\D*$/i.exec(text.slice(-80))?.[1] ?? ", ";
  if (format === "FEN") return fenOf(columns);
  if (format === "DIGITS") return written.join("");
  if (format === "ALGEBRAIC")
    return columns.map((column, row) => `${FILES[column]}${columns.length - row}`).join(between);
  if (format === "PAIRS")
    return written.map((column, row) => `(${row + (base ?? 0)}, ${column})`).join(" ");
  return enclosed ? `[${written.join(between)}]` : written.join(between);
}

function drawGrid(columns: number[], { symbols = [], segments }: Group): string {
  const [[queen = "Q", empty = "."], [first, second = first]] = [symbols, segments];
  const between = first.text.includes(empty + empty) && queen.length === empty.length ? "" : " ";
  const blank = columns.map(() => empty);
  const rows = columns.map((column) => blank.with(column, queen).join(between));
  return first.enclosed && first === second ? JSON.stringify(rows) : rows.join("\n");
}
