// What docs/checking.md says makes no difference, put at any line of a text.

import fc from "fast-check";

const OWN_LINES = [
  "",
  "   ",
  ",,,",
  "N-Queens solver",
  "Solution 3:",
  "=== Solution 12 ===",
  "Board #2",
  "row,col",
  "q1,q2,q3,q4",
  "--------------------",
  "====",
  "Time: 4312",
  "Total: 92",
  "took 12 ms",
  "Found 2 solutions in 0.25 s",
  "// Solution 1",
  "// the queen on row 2, column 3",
  "# first half",
  "# 2 of 4",
  "```",
  "```text",
];
const REMARKS = [
  "  // Solution 1",
  " // ok",
  "// 2",
  " // see a/b, #3 (row 2)",
  "  # Solution 2",
  " # row 3",
  "\t# Q is at [1]",
  " ",
];
const PROMPTS = ["Size of the board: ", "Enter n: ", "How many queens? ", "Output: ", "N = "];

const inserted = (text) => (lines, at) => lines.toSpliced(at % (lines.length + 1), 0, text);
const changed = (change) => (lines, at) =>
  lines.with(at % lines.length, change(lines[at % lines.length]));

const edits = fc.oneof(
  fc.constantFrom(...OWN_LINES).map(inserted),
  fc.constantFrom(...REMARKS).map((remark) => changed((line) => line + remark)),
  fc.constant(changed((line) => `\x1b[1;31m${line}\x1b[0m`)),
);

const before = (prefix) => (text) => text.replace(/^/gm, prefix);

/** What may stand around a whole text, or before each of its lines. */
export const WRAPPINGS = [
  (text) => `/*${text}*/`,
  (text) => `/* Output:\n${before(" * ")(text)}\n */`,
  (text) => `(* ${text} *)`,
  (text) => `"""\n${text}"""`,
  (text) => `<!--\n${text}\n-->`,
  (text) => `print(solve(n))\n${before("# ")(text)}`,
  (text) => `$ ./queens\n${text}me@host-7:~$ `,
  ...["// ", "//", "# ", "-- ", "% ", ";; ", "> ", "    "].map(before),
  ...["solver-1  | ", "2024-01-02 10:11:03,120 INFO ", "[12:03:01] [main] "].map(before),
];

/** Functions from a text to the same text with decorations. */
export const decorations = fc
  .record({
    prompt: fc.oneof(fc.constant(""), fc.constantFrom(...PROMPTS)),
    places: fc.array(fc.tuple(edits, fc.nat(9999)), { maxLength: 6 }),
    everyLine: fc.option(fc.constantFrom(...REMARKS), { nil: "", freq: 2 }),
    isFenced: fc.boolean(),
    mark: fc.constantFrom("", "\ufeff"),
    lineEnd: fc.constantFrom("\n", "\r\n", "\r"),
    isEnded: fc.boolean(),
  })
  .map(({ prompt, places, everyLine, isFenced, mark, lineEnd, isEnded }) => (text) => {
    const plain = (prompt + text).split("\n").map((line) => line && line + everyLine);
    const lines = places.reduce((lines, [edit, at]) => edit(lines, at), plain);
    const all = isFenced ? ["```", ...lines, "```"] : lines;
    return mark + all.join(lineEnd) + (isEnded ? lineEnd : "");
  });
