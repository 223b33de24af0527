import fs from "node:fs";
import { Reader } from "../../src/check/reader.js";
import { Verdict } from "../../src/check/verdict.js";
import { SAVINGS } from "../check/notations.js";
import { dataPath, publishedTest } from "../support/published.js";

publishedTest.each([
  ["n8-algebraic.txt", { n: 8, boardCount: 92, missingCount: 0n, isCompleteSet: true }, []],
  ["n8-fen.txt", { n: 8, boardCount: 92, missingCount: 0n, isCompleteSet: true }, []],
  ["n6-rows.json", { n: 6, boardCount: 4, missingCount: 0n, isCompleteSet: true }, []],
  ["n8-digits-with-typo.txt", { n: 8, boardCount: 12, missingCount: 81n }, [3]],
  ["n5-four-wrong.json", { n: 5, boardCount: 14, missingCount: 0n }, [3, 6, 7, 10]],
])("%s gives the same verdict however it is saved", (file, counts, invalid) => {
  const text = fs.readFileSync(dataPath(`boards/${file}`), "utf8");
  for (const [saving, save] of Object.entries(SAVINGS)) {
    const reader = new Reader();
    reader.write(save(text));
    const verdict = new Verdict(reader.end(), null);
    const indexes = [...verdict.invalid()].map(({ index }) => index);
    expect({ saving, ...verdict, indexes }).toMatchObject({ saving, ...counts, indexes: invalid });
  }
});
