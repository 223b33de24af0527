import { decodeBuffer } from "encoding-sniffer";
import fc from "fast-check";
import { Reader } from "../../src/engine/check/reader.js";
import { checkText } from "../../src/engine/check/tasks.js";
import { QueensideError } from "../../src/engine/queens/errors.js";
import { formatRun } from "../../src/service/exports/text.js";
import { fileEnding } from "../../src/engine/queens/formats.js";
import { oracle } from "../support/oracle.js";
import { SEED } from "../support/problems.js";
import { digitStrings, NOTATIONS, printers, SAVINGS } from "./notations.js";

/** The boards in some bytes whose text arrives in pieces of the given length. */
function read(bytes, pieceLength = bytes.length) {
  const text = decodeBuffer(bytes, { defaultEncoding: "UTF-8", maxBytes: 3 });
  const reader = new Reader();
  for (let at = 0; at < text.length; at += pieceLength)
    reader.write(text.slice(at, at + pieceLength));
  const { entries, boards, base } = reader.end();
  return boards.map((entry) => ({
    columns: entries.columns(entry, base),
    line: entries.lineOf(entry),
  }));
}

const permutations = (max) =>
  fc.integer({ min: 4, max }).chain((n) => {
    const board = fc.shuffledSubarray([...Array(n).keys()], { minLength: n });
    return fc.array(board, { minLength: 1, maxLength: 4 });
  });

test.each(Object.entries({ ...NOTATIONS, digitStrings }))(
  "any boards written as %s read back the same, however saved and cut into pieces",
  (name, write) => {
    const boards = permutations(name === "digitStrings" ? 9 : 13);
    const savings = fc.constantFrom(...Object.keys(SAVINGS));
    fc.assert(
      fc.property(boards, savings, fc.integer({ min: 1, max: 99 }), (boards, saving, length) => {
        const bytes = SAVINGS[saving](write(boards));
        const whole = read(bytes);
        expect(whole.map(({ columns }) => columns)).toEqual(boards);
        expect(read(bytes, length)).toEqual(whole);
      }),
      { seed: SEED, numRuns: 10 },
    );
  },
);

test.each(["JSON", "JSONL", "CSV", "FEN"])("our own %s export is a complete set", (format) => {
  for (const n of [1, 2, 3, 4, 7]) {
    const boards = oracle({ n });
    const body = formatRun({ format, n, from: 0 }, Uint8Array.from(boards.flat()), 0);
    const text = Buffer.concat([body, fileEnding(format, boards.length)]).toString();
    const report = checkText(text, boards.length === 0 ? n : null);
    expect(report).toMatchObject({ n, boardCount: boards.length, isCompleteSet: true });
  }
});

test("any text gives a report that adds up, or a refusal", () => {
  const scraps = [...'[](){},;:/#|.-_ \n\r"Qq♛0124ax', "\0", "\ud800", "// ", "1e9", ".Q..", "a1"];
  const noise = fc.string({ unit: fc.constantFrom(...scraps), maxLength: 40, size: "max" });
  const damaged = fc
    .tuple(
      fc.constantFrom(...Object.values(NOTATIONS)),
      fc.nat(60),
      fc.nat(3),
      fc.constantFrom(...scraps),
    )
    .map(([write, at, cut, scrap]) => {
      const text = write(oracle({ n: 4 }));
      return text.slice(0, at) + scrap + text.slice(at + cut);
    });
  const texts = fc.oneof(noise, damaged, fc.string({ unit: "binary" }));
  fc.assert(
    fc.property(texts, fc.constantFrom(null, 1, 2, 4), (text, n) => {
      let report;
      try {
        report = checkText(text, n);
      } catch (error) {
        return error instanceof QueensideError;
      }
      return report.invalid.length === report.invalidCount && (report.missingCount ?? 0) >= 0;
    }),
    { seed: SEED, numRuns: 400 },
  );
});

test.each(["leetCode", "cells", "headed", "objects", "csv"])(
  "a text of several blocks reads the same as a stream, as %s",
  (name) => {
    const once = NOTATIONS[name](oracle({ n: 8 }));
    const copies = Math.ceil(2.2e6 / once.length);
    const boards = read(SAVINGS.crlf(`${once}\n`.repeat(copies)), 65_521);
    expect(boards.map(({ columns }) => columns).join(" ")).toBe(
      Array(copies)
        .fill(oracle({ n: 8 }).join(" "))
        .join(" "),
    );
  },
);

test("a line too long to be a board is refused before it fills the memory", () => {
  const reader = new Reader();
  expect(() => reader.write("7".repeat(17 * 2 ** 20))).toThrow(/Line 1 runs for over 16 MiB/);
});

test("a spreadsheet's own file is refused as such", () => {
  expect(() => read(Buffer.from("PK\x03\x04\x14\0\n1,3,0,2"))).toThrow(/not text/);
});

const chatter = fc.subarray([
  "Enter n: 6",
  "Time: 4312",
  "took 12 ms",
  "Done.",
  "Nodes: 15,720",
  "True",
]);

test("a right set is correct, and a spoiled one is wrong, however it is printed", () => {
  const sets = [4, 5, 6].map((n) => oracle({ n }));
  const spoilers = [
    ([, ...rest]) => rest,
    (boards) => [...boards, boards[0]],
    (boards) => [...boards, boards[0].toSorted().reverse()],
    ([[a, b, ...columns], ...rest]) => [[b, a, ...columns], ...rest],
  ];
  fc.assert(
    fc.property(
      fc.constantFrom(...sets),
      printers,
      chatter,
      chatter,
      fc.constantFrom(...spoilers),
      (boards, print, above, below, spoil) => {
        const report = (boards) => checkText([...above, print(boards), ...below].join("\n"), null);
        expect(report(boards)).toMatchObject({ isCompleteSet: true });
        expect(report(spoil(boards))).toMatchObject({
          isCompleteSet: false,
          boardCount: spoil(boards).length,
        });
      },
    ),
    { seed: SEED, numRuns: 300 },
  );
});

test("no long run of one scrap keeps the reader past the test's deadline", () => {
  for (const scrap of [
    "1 ",
    "1,",
    " ",
    "[",
    "(1,2)",
    "a:",
    "Q",
    ". ",
    "|",
    "# ",
    "a1 ",
    "1/",
    ",\n",
    '"',
    "1-",
    "\r",
    "[] ",
  ]) {
    try {
      expect(checkText(`[${scrap.repeat(40_000)}x`, null).isCompleteSet).toBe(false);
    } catch (error) {
      expect(error).toBeInstanceOf(QueensideError);
    }
  }
});
