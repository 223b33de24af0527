import { parseRegions } from "../../src/engine/queens/regions.js";

const ROWS = ["AABB", "ACCB", "DCCB", "DDDB"];
const spaced = (between, label = (letter) => letter) =>
  ROWS.map((row) => [...row].map(label).join(between));
const number = (letter) => letter.charCodeAt(0) - 57;

test.each([
  ["spaces", spaced(" ")],
  ["commas", spaced(", ")],
  ["indentation", ROWS.map((row) => `  ${row}`)],
  ["a trailing CR", ROWS.map((row) => `${row}\r`)],
  ["numbers", spaced(" ", number)],
  ["two digits each", spaced("", (letter) => String(number(letter)).padStart(2, "0"))],
  ["a Markdown fence", ["```text", ...ROWS, "```"]],
  [
    "a spreadsheet's extra lines",
    [`\ufeffsep=,\r\n,,,\r\n${spaced(",").join("\r\n,,,\r\n")}\r\n,,,,\r\n`],
  ],
  ["one string", [`\n  ${spaced("\t").join("\r\n  ")}\n`]],
])("regions written with %s are the same regions", (_, rows) => {
  expect(parseRegions(rows, 4)).toEqual(ROWS);
});

test("a grid that is valid as it stands keeps its meaning", () => {
  expect(parseRegions(["A B", "A B", "A B"], 3)).toEqual(["ABC", "ABC", "ABC"]);
});

test("a grid with no reading is told that a square is one character", () => {
  expect(() => parseRegions(["AA BB", ...ROWS.slice(1)], 4)).toThrow(
    /Row 0 .* Each square is one character/,
  );
});

test.each([
  [[`My puzzle\n${ROWS.join("\n")}`], /Row 0, "My puzzle", is not/],
  [["AABB"], /has 1 row,/],
  [["aaBB", ...ROWS.slice(1)], /5 different labels.* "a B A C D"/],
])("%j is refused, with the line that does not fit", (rows, message) => {
  expect(() => parseRegions(rows, 4)).toThrow(message);
});
