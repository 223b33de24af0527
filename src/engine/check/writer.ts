// Writes a board as the text writes its own.

import { fenOf } from "../queens/board.js";
import { type Group, isGrid, Notation } from "./entries.js";
import type { Reading } from "./reading.js";
import { FILES } from "./squares.js";

export function writeBoard(
  columns: number[],
  { n, groups, base }: Reading,
  model = groups.find(({ size, doubt }) => size === n && doubt !== "header"),
): string {
  if (!model) return columns.join(",");
  if (isGrid(model)) return drawGrid(columns, model);
  const [{ text, isOpened }] = model.segments;
  const written = columns.map((column) => column + (base ?? 0));
  const between = /\d([,;\t] ?| )\s*[a-z]?\d+\D*$/i.exec(text.slice(-80))?.[1] ?? ", ";
  if (model.notation === Notation.Fen) return fenOf(columns);
  if (model.notation === Notation.Digits) return written.join("");
  if (model.notation === Notation.Algebraic)
    return columns.map((column, row) => `${FILES[column]}${columns.length - row}`).join(between);
  if (model.notation === Notation.Pairs)
    return written.map((column, row) => `(${row + (base ?? 0)}, ${column})`).join(" ");
  return isOpened ? `[${written.join(between)}]` : written.join(between);
}

function drawGrid(columns: number[], { symbols = [], segments: [first, second] }: Group): string {
  const [queen = "Q", empty = "."] = symbols;
  const between = first.text.includes(empty + empty) && queen.length === empty.length ? "" : " ";
  const blank = columns.map(() => empty);
  const rows = columns.map((column) => blank.with(column, queen).join(between));
  return first.isOpened && !second ? JSON.stringify(rows) : rows.join("\n");
}
