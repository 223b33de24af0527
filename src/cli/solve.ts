import type { BoardRun } from "../queens/board.js";
import { badInput } from "../queens/errors.js";
import { checkEnumerable, MAX_ENUMERATED_N } from "../queens/problem.js";
import { endingBytes, runBytes, singleBoardText } from "./board-formats.js";
import { chooseEngine, problemOf } from "./engine.js";
import { print } from "./output.js";
import type { Format, ProblemOptions } from "./problem-options.js";
import { ProgressBar } from "./progress-bar.js";

const BOARDS_PER_WRITE = 1024;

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
  const problem = problemOf(n, options);
  if (limit > 1 && !random) {
    checkEnumerable(problem, "listing", "Use --limit 1 or --random for one board.");
  }
  const bar = new ProgressBar();
  const engine = await chooseEngine(problem, options, bar);
  if (limit === 0) return print(endingBytes(format, 0));

  let printed = 0;
  try {
    if (n <= MAX_ENUMERATED_N && !random) {
      for await (const run of firstBoards(engine.list(limit), n, limit)) {
        if (process.stdout.isTTY) bar.clear();
        await print(runBytes(format, n, run, printed));
        printed += run.length / n;
      }
    } else {
      const board = await (random ? engine.randomBoard(seed) : engine.findOne());
      bar.clear();
      if (board) return await print(singleBoardText(format, board));
    }
  } finally {
    bar.clear();
  }
  await print(endingBytes(format, printed));
  if (printed === 0 && process.stderr.isTTY) console.error("There is no solution.");
}

/** The first `limit` boards, in runs short enough for one write. */
async function* firstBoards(
  runs: AsyncIterable<BoardRun>,
  n: number,
  limit: number,
): AsyncGenerator<BoardRun> {
  let remaining = limit * n;
  for await (const run of runs) {
    const wanted = run.subarray(0, remaining);
    for (let at = 0; at < wanted.length; at += n * BOARDS_PER_WRITE) {
      yield wanted.subarray(at, at + n * BOARDS_PER_WRITE);
    }
    remaining -= wanted.length;
    if (remaining === 0) return;
  }
}
