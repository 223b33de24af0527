import { createHash } from "node:crypto";
import fs from "node:fs";
import { formatRun } from "../../src/service/exports/text.js";
import { parseProblem, plainProblem } from "../../src/engine/queens/problem.js";
import { countBoards } from "../../src/engine/solver/enumerate.js";
import { readChunk, squareFrequency } from "../../src/engine/solver/tasks.js";
import { mirror } from "../../src/engine/queens/symmetry.js";
import { dataPath, publishedTest, readJsonLines } from "../support/published.js";
import { runJob, runOf } from "../support/solver.js";

function boardAt(problem, job, index) {
  if (2 * index >= job.count) return mirror(boardAt(problem, job, job.count - 1 - index));
  let within = index;
  const chunk = job.chunks.find(({ boardCount }) => (within -= boardCount) < 0);
  within += chunk.boardCount;
  return [...readChunk(problem, chunk, within, within + 1)];
}

function csvHash(run, n) {
  const hash = createHash("sha256");
  for (let first = 0; first * n < run.length; first += 4096) {
    hash.update(
      formatRun({ format: "CSV", n, from: 0 }, run.subarray(first * n, (first + 4096) * n), first),
    );
  }
  return hash.digest("hex");
}

publishedTest.each(["BOARDS", "INDEX"])("%s gives the computed boards and frequencies", (kind) => {
  for (const expected of readJsonLines("computed/enumerations.jsonl")) {
    const problem = plainProblem(expected.n);
    const job = runJob(problem, kind);
    expect(job.count).toBe(expected.count);
    expect(squareFrequency(problem.n, job.tallies, job.mirrored)).toEqual(expected.squareFrequency);
    for (const [index, board] of Object.entries(expected.boardAtIndex)) {
      expect(boardAt(problem, job, Number(index))).toEqual(board);
    }
    expect(csvHash(runOf(problem, job), problem.n)).toBe(expected.csvSha256);
  }
});

publishedTest("every region puzzle has its published number of solutions", () => {
  const puzzles = readJsonLines("published/region-puzzles.jsonl");
  const counts = puzzles.map(
    ({ n, regions }) => runJob(parseProblem({ n, regions, rules: "NO_TOUCH" }), "COUNT").count,
  );
  expect(counts).toHaveLength(240);
  expect(counts).toEqual(puzzles.map(({ count }) => count));
});

publishedTest("listing finds the published number of fundamental boards", () => {
  const counts = JSON.parse(fs.readFileSync(dataPath("published/counts.json"), "utf8"));
  for (let n = 1; n <= 15; n++) {
    expect(countBoards(parseProblem({ n, fundamental: true }), Infinity)).toBe(
      Number(counts.A002562.values[n]),
    );
  }
});
