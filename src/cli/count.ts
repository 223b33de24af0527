import { checkEnumerable } from "../queens/problem.js";
import { chooseEngine, problemOf } from "./engine.js";
import { print } from "./output.js";
import type { ProblemOptions } from "./problem-options.js";
import { ProgressBar } from "./progress-bar.js";

export async function count(n: number, options: ProblemOptions): Promise<void> {
  const problem = problemOf(n, options);
  checkEnumerable(problem, "counting", "Use solve --limit 1 for one board.");
  const bar = new ProgressBar();
  const engine = await chooseEngine(problem, options, bar);
  const total = await engine.count().finally(() => bar.clear());
  await print(`${total}\n`);
}
