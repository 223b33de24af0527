import { checkEnumerable, type Problem } from "../engine/queens/problem.js";
import { chooseEngine, problemOf } from "./engine.js";
import { print } from "./output.js";
import type { ProblemOptions, SizeRange } from "./problem-options.js";
import { ProgressBar } from "./progress-bar.js";

const HEADING = "solutions";

export async function count(sizes: number | SizeRange, options: ProblemOptions): Promise<void> {
  const bar = new ProgressBar();
  async function countOf(problem: Problem): Promise<bigint> {
    const engine = await chooseEngine(problem, options, bar);
    return engine.count().finally(() => bar.clear());
  }
  if (typeof sizes === "number") return print(`${await countOf(countable(sizes, options))}\n`);

  // Every size is checked first, the largest before all, so that no long run ends in a refusal.
  const { first, last } = sizes;
  countable(last, options);
  const problems = Array.from({ length: last - first + 1 }, (_, i) =>
    countable(first + i, options),
  );
  // Rows are printed as they are counted, so the width is a guess: each step of n adds about a digit.
  const width = Math.max(HEADING.length, last - 9);
  const row = (n: string, total: string): string => `${n.padStart(2)}  ${total.padStart(width)}\n`;
  for (const problem of problems) {
    bar.restart();
    const total = await countOf(problem);
    if (problem.n === first) await print(row("n", HEADING));
    await print(row(String(problem.n), String(total)));
  }
}

function countable(n: number, options: ProblemOptions): Problem {
  const problem = problemOf(n, options);
  checkEnumerable(problem, "counting", "Use solve --random for one board.");
  return problem;
}
