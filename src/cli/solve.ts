import type { BoardRun } from "../engine/queens/board.js";
import { badInput } from "../engine/queens/errors.js";
import { checkEnumerable, MAX_ENUMERATED_N } from "../engine/queens/problem.js";
import { writerOf } from "./board-formats.js";
import { chooseEngine, problemOf } from "./engine.js";
import { print } from "./output.js";
import type { Format, ProblemOptions } from "./problem-options.js";
import { ProgressBar } from "./progress-bar.js";

export interface SolveOptions extends ProblemOptions {
  format: Format;
  limit?: number;
  random?: boolean;
  seed?: string;
}

export async function solve(n: number, options: SolveOptions): Promise<void> {
  const { format, limit = Infinity, random, seed } = options;
  if (seed !== undefined && !random)
    throw badInput("--seed is for --random. Add that, or leave it out.");
  if (format === "parquet" && process.stdout.isTTY) {
    throw badInput("Parquet is not text. Send it to a file: add > boards.parquet to the command.");
  }
  const problem = problemOf(n, options);
  if (limit > 1 && !random) {
    checkEnumerable(problem, "listing", "Use --limit 1 or --random for one board.");
  }
  const bar = new ProgressBar();
  const engine = await chooseEngine(problem, options, bar);
  const writer = await writerOf(format);

  let printed = 0;
  async function* firstBoards(): AsyncGenerator<BoardRun> {
    for await (const run of engine.list(limit)) {
      const wanted = run.subarray(0, (limit - printed) * n);
      yield wanted;
      printed += wanted.length / n;
      if (printed === limit) return;
    }
  }

  const isListed = n <= MAX_ENUMERATED_N && !random;
  try {
    if (limit > 0 && !isListed) {
      const board = await (random ? engine.randomBoard(seed) : engine.findOne());
      bar.clear();
      if (board) return await print(writer.single(board));
    }
    for await (const bytes of writer.list(limit > 0 && isListed ? firstBoards() : [], n)) {
      if (process.stdout.isTTY) bar.clear();
      await print(bytes);
    }
  } finally {
    bar.clear();
  }
  if (limit > 0 && printed === 0 && process.stderr.isTTY) console.error("There is no solution.");
}
