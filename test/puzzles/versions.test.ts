// Users keep a seed and a version in place of a puzzle, so nothing here may ever change. If one of
// these tests fails, undo the change or make it a new version. Version 1's values come from
// release 0.1.0.

import { createHash } from "node:crypto";
import * as local from "../../src/engine/puzzles/tasks.js";
import { problemToText } from "../../src/engine/queens/problem-text.js";
import { ThreadPool } from "../../src/service/threads/pool.js";

const pool = new ThreadPool(local, { threads: 1 });
afterAll(() => pool.close());

const DAY = "2026-01-01";

/** A hash of 18 puzzles, of every size. */
async function fingerprint(kind, options) {
  const texts = [];
  for (let n = 5; n <= 12; n++) {
    for (const seed of n < 10 ? [DAY, "", "♛"] : [DAY]) {
      texts.push(problemToText((await pool.tasks.makePuzzle(n, kind, seed, options)).problem));
    }
  }
  return createHash("sha256").update(texts.join("\n")).digest("hex").slice(0, 16);
}

test.each([
  ["PLACED_QUEENS", { version: 1 }, "b3d8326ccc110e87"],
  ["BLOCKED_SQUARES", { version: 1 }, "b7a707b1fc63a6a3"],
  ["PLACED_QUEENS", { version: 2 }, "b3d8326ccc110e87"],
  ["BLOCKED_SQUARES", { version: 2 }, "b7a707b1fc63a6a3"],
  ["REGIONS", { version: 2, difficulty: "EASY" }, "4f218decde780566"],
  ["REGIONS", { version: 2, difficulty: "MEDIUM" }, "3a6db8b47b3d1f8e"],
  ["REGIONS", { version: 2, difficulty: "HARD" }, "d9c771dddd0119f3"],
  ["REGIONS", { version: 2 }, "0e638ad1b568a2a2"],
  ["REGIONS", {}, "0e638ad1b568a2a2"],
])("the %s puzzles with %j are the known ones", async (kind, options, hash) => {
  expect(await fingerprint(kind, options)).toBe(hash);
});

test.each([
  [{ difficulty: "EASY" }, 2, "AAAAABB AAABBBB AACCCBC DCCCCCC DDEEFCC GGEEFCC GGFFFCC"],
  [{ difficulty: "MEDIUM" }, 2, "ABBCCCC AABDDEC AABDDEE AAAFFEE AAAFFFF AGGFFFF AAGGGGF"],
  [{ difficulty: "HARD" }, 2, "AAABCCC ADABBCE DDAABEE DDBBBBE DDDDBBB FFFDDGB FDDDGGG"],
])("a daily puzzle with %j is of version %i", async (options, version, regions) => {
  expect(await pool.tasks.makePuzzle(7, "REGIONS", DAY, options)).toMatchObject({
    version,
    problem: { regions: regions.split(" ") },
  });
});
