import { checkEnumerable, type ProblemInput } from "../queens/problem.js";
import { Board } from "./board.js";
import { checkRunOptions, readProblem, type RunOptions } from "./options.js";
import { runCount, runFindOne } from "./runner.js";

/** How many solutions a problem has. Where it has threads, it uses every core unless told otherwise. */
export async function count(input: ProblemInput, options: RunOptions = {}): Promise<bigint> {
  const problem = readProblem(input);
  checkEnumerable(problem, "counting", "Use findOne to see whether there is a solution.");
  checkRunOptions(options);
  return runCount(problem, options);
}

/** Any one solution, or null if there is none. It reaches sizes that cannot be listed. */
export async function findOne(
  input: ProblemInput,
  options: RunOptions = {},
): Promise<Board | null> {
  const problem = readProblem(input);
  checkRunOptions(options);
  const columns = await runFindOne(problem, options);
  return columns && new Board(columns);
}
