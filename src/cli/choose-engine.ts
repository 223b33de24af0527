import { parseProblem } from "../queens/problem.js";
import type { Engine } from "./engine.js";
import type { ProblemOptions } from "./problem-options.js";
import type { ProgressBar } from "./progress-bar.js";

export async function chooseEngine(
  n: number,
  options: ProblemOptions,
  bar: ProgressBar,
): Promise<Engine> {
  const { queen, block, fundamental, url, token, threads } = options;
  const problem = parseProblem({ n, queens: queen, blocked: block, fundamental });
  if (url) {
    const { RemoteEngine } = await import("./remote-engine.js");
    return new RemoteEngine(problem, url, token, bar);
  }
  const { LocalEngine } = await import("./local-engine.js");
  return new LocalEngine(problem, threads, bar);
}
