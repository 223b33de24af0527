import fs from "node:fs";
import { decodeBuffer } from "encoding-sniffer";
import { checkText } from "../../src/engine/check/tasks.js";
import { SAVINGS } from "../check/notations.js";
import { verdictOn } from "../check/verdicts.js";
import { dataPath, publishedTest, readJsonLines } from "../support/published.js";

publishedTest.each([
  ["n8-algebraic.txt", { n: 8, boardCount: 92, missingCount: 0n, isCompleteSet: true }, []],
  ["n8-fen.txt", { n: 8, boardCount: 92, missingCount: 0n, isCompleteSet: true }, []],
  ["n6-rows.json", { n: 6, boardCount: 4, missingCount: 0n, isCompleteSet: true }, []],
  ["n8-digits-with-typo.txt", { n: 8, boardCount: 12, missingCount: 81n }, [3]],
  ["n5-four-wrong.json", { n: 5, boardCount: 14, missingCount: 0n }, [3, 6, 7, 10]],
])("%s gives the same verdict however it is saved", (file, counts, invalid) => {
  const text = fs.readFileSync(dataPath(`boards/${file}`), "utf8");
  for (const [saving, save] of Object.entries(SAVINGS)) {
    const verdict = checkText(
      decodeBuffer(save(text), { defaultEncoding: "UTF-8", maxBytes: 3 }),
      null,
    );
    const indexes = verdict.invalid.map(({ index }) => index);
    expect({ saving, ...verdict, indexes }).toMatchObject({ saving, ...counts, indexes: invalid });
  }
});

publishedTest.each(["answers.jsonl", "more-answers.jsonl", "wrapped-answers.jsonl"])(
  "what solvers print gets its verdict, with n given or not: %s",
  (file) => {
    const misjudged = readJsonLines(file).filter(({ text, n = null, expect }) =>
      [null, n].some((size) => !expect.includes(verdictOn(text, size))),
    );
    expect(misjudged.map(({ name }) => name)).toEqual([]);
  },
);
