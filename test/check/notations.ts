// Writers of the notations that people have. They share no code with the product.

import fc from "fast-check";

const draw = (board, queen = "Q", empty = ".") =>
  board.map((column) => board.map((_, at) => (at === column ? queen : empty)));
const rows = (board, queen, empty, between = "") =>
  draw(board, queen, empty).map((row) => row.join(between));
const fromOne = (board) => board.map((column) => column + 1);
const lines = (write) => (boards) => boards.map(write).join("\n");
const grids = (queen, empty, between, gap) => (boards) =>
  boards.map((board) => rows(board, queen, empty, between).join("\n")).join(gap);
const square = (board, row) => `${"abcdefghijklmnop"[board[row]]}${board.length - row}`;
const fen = (board) =>
  rows(board)
    .join("/")
    .replace(/\.+/g, (dots) => dots.length);

export const NOTATIONS = {
  leetCode: (boards) => JSON.stringify(boards.map((board) => rows(board))),
  indented: (boards) => JSON.stringify({ count: 1, boards: boards.map((b) => rows(b)) }, null, 2),
  java: (boards) => `Result: [${boards.map((board) => `[${rows(board).join(", ")}]`).join(", ")}]`,
  python: (boards) => `[${boards.map((board) => `['${rows(board).join("', '")}']`).join(",\n ")}]`,
  cells: (boards) =>
    JSON.stringify(
      boards.map((board) => draw(board)),
      null,
      1,
    ),
  matrices: (boards) => JSON.stringify(boards.map((board) => draw(board, 1, 0))),
  cpp: (boards) =>
    `{ // all (n)\n${boards.map((board) => `  {${board}}, // 1, 2, 3\n`).join("")}};`,
  tuples: lines((board) => `(${board.join(", ")},)`),
  numpy: (boards) => `[${boards.map((board) => `[${board.join(". ")}.]`).join("\n ")}]`,
  pairs: lines((board) => `[${board.map((column, row) => `(${row}, ${column})`).join(", ")}]`),
  barePairs: lines((board) => board.map((column, row) => `${row},${column}`).join(" ")),
  rowPerLine: (boards) =>
    `[\n${boards.map((board) => ` ["${rows(board).join('",\n  "')}"]`).join(",\n\n")}\n]`,
  columnPerLine: (boards) => JSON.stringify(boards, null, 2),
  grid: grids("Q", ".", "", "\n\n"),
  unbroken: grids("q", "_", " ", "\n"),
  ruled: grids("Q", "-", "", "\n--------\n"),
  glyphs: grids("♛", "·", " ", "\n\n"),
  crosses: grids("Q", "X", " ", "\n\n"),
  binary: grids(1, 0, " ", "\n\n"),
  packedBinary: grids(1, 0, "", "\n"),
  headed: lines((board, i) => `Solution ${i + 1}:\n${rows(board, "Q", ".", " ").join("\n")}`),
  boxed: lines((board) => `| ${rows(board, "Q", " ", " | ").join(" |\n+---+\n| ")} |\n`),
  coordinates: lines((board) =>
    rows(board, "Q", ".", " ")
      .map((row, i) => `${i} ${row}`)
      .join("\n"),
  ),
  csv: lines((board) => board.join(",")),
  quoted: lines((board) => `"${board.join('";"')}"`),
  tabs: lines((board) => fromOne(board).join("\t")),
  numbered: lines((board, i) => `${i + 1}. ${fromOne(board).join(" ")}`),
  labelled: lines((board, i) => `Solution #${i}: [${board.join(", ")}]`),
  atoms: lines((board) => board.map((column, row) => `at(${row + 1},${column + 1})`).join(". ")),
  dicts: lines((board) => JSON.stringify({ ...board })),
  objects: (boards) =>
    JSON.stringify(
      boards.map((board) => board.map((col, row) => ({ col, row }))),
      null,
      2,
    ),
  sentences: lines(
    (board, i) =>
      `Board ${i}\n${board.map((column, row) => `Queen at row ${row}, column ${column}`).join("\n")}`,
  ),
  arrows: lines((board) => fromOne(board).join(" -> ")),
  fen: lines(fen),
  fullFen: lines((board) => `${fen(board)} w - - 0 1`),
  algebraic: lines((board) =>
    board
      .map((_, row) => square(board, row))
      .sort()
      .join(" "),
  ),
};

/** Grids in any two symbols. In a heading, "$" is the board's number. */
function drawnGrids({ symbols, between, hasLabels, hasBorders, heading }) {
  const separator = between || (symbols.some((symbol) => [...symbol].length > 1) ? " " : "");
  const [left, right] = separator === "][" ? "[]" : hasBorders ? "||" : ["", ""];
  const print = lines((board, index) => {
    const border = hasBorders ? `\n+${"---+".repeat(board.length)}` : "";
    const drawn = rows(board, ...symbols, separator).map(
      (row, at) => `${hasLabels ? `${at + 1} ` : ""}${left}${row}${right}${border}`,
    );
    return `${heading.replace("$", index + 1)}\n${drawn.join("\n")}`;
  });
  return Object.assign(print, { toString: () => JSON.stringify(print([[1, 3, 0, 2]])) });
}

const SYMBOLS = [..."QXOo*#.-_+@01●○♛□x~%", "👑", "True", "False", "--"];
const drawings = fc.record({
  symbols: fc.shuffledSubarray(SYMBOLS, { minLength: 2, maxLength: 2 }),
  between: fc.constantFrom("", " ", "  ", ",", ", ", "\t", "|", " | ", "]["),
  hasLabels: fc.boolean(),
  hasBorders: fc.boolean(),
  heading: fc.constantFrom("", "Solution $:", "=== $ ===", "Lösung Nr. $ (0.02 s)"),
});
export const printers = fc.oneof(fc.constantFrom(...Object.values(NOTATIONS)), {
  arbitrary: drawings.map(drawnGrids),
  weight: 4,
});

/** For n up to 9. */
export const digitStrings = lines((board) => fromOne(board).join(""));

const utf16 = (text) => Buffer.from(text, "utf16le");

/** Ways to save a text that must make no difference. */
export const SAVINGS = {
  clean: (text) => Buffer.from(text),
  marked: (text) => Buffer.from(`\ufeff${text}`),
  crlf: (text) => Buffer.from(text.replaceAll("\n", "\r\n")),
  cr: (text) => Buffer.from(text.replaceAll("\n", "\r")),
  utf16: (text) => utf16(`\ufeff${text.replaceAll("\n", "\r\n")}`),
  bigEndian: (text) => utf16(`\ufeff${text}`).swap16(),
  titled: (text) => Buffer.from(`My 8-queens solver, 2024-01-02 10:11\nN = 8\n\n${text}`),
  header: (text) => Buffer.from(`q1,q2,q3,q4,q5,q6,q7,q8\n${text}`),
  emptyRows: (text) => Buffer.from(`,,,\n${text.replaceAll("\n", "\n \n")}\n,,,\n`),
  total: (text) => Buffer.from(`${text}\nTotal: 92\nFound 92 solutions in 0.25 ms (8 x 8)\n`),
  fenced: (text) => Buffer.from(`\`\`\`text\n${text}\n\`\`\`\n`),
};
