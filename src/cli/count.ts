import { MAX_ENUMERATED_N } from "../queens/problem.js";
import { overLimit } from "../queens/refusal.js";
import { chooseEngine } from "./choose-engine.js";
import { print } from "./output.js";
import type { ProblemOptions } from "./problem-options.js";
import { ProgressBar } from "./progress-bar.js";

export async function count(n: number, options: ProblemOptions): Promise<void> {
  if (n > MAX_ENUMERATED_N)
    throw overLimit(`n is ${n}, and the limit for counting is ${MAX_ENUMERATED_N}.`);
  const bar = new ProgressBar();
  const engine = await chooseEngine(n, options, bar);
  const total = await engine.count().finally(() => bar.clear());
  await print(`${total}\n`);
}
