import { checkEnumerable, type ProblemInput } from "../queens/problem.js";
import { findInSteps } from "../solver/one/strategy.js";
import { strategyFor } from "../solver/strategies.js";
import { Board } from "./board.js";
import { Driver } from "./driver.js";
import { checkRunOptions, readProblem, type RunOptions } from "./options.js";
import { runWithPauses } from "./pauses.js";

/** How many solutions a problem has. Where it has threads, it uses every core unless told otherwise. */
export async function count(input: ProblemInput, options: RunOptions = {}): Promise<bigint> {
  const problem = readProblem(input);
  checkEnumerable(problem, "counting", "Use findOne to see whether there is a solution.");
  checkRunOptions(options);
  const driver = new Driver(strategyFor(problem, "COUNT"), problem, "COUNT", options);
  const { shards, countScale } = driver.plan();
  let scaledCount = 0n;
  for await (const result of driver.run(shards)) scaledCount += result.scaledCount;
  return scaledCount / BigInt(countScale);
}

/** Any one solution, or null if there is none. It reaches sizes that cannot be listed. */
export async function findOne(
  input: ProblemInput,
  options: RunOptions = {},
): Promise<Board | null> {
  const problem = readProblem(input);
  checkRunOptions(options);
  const driver = new Driver(strategyFor(problem, "ONE"), problem, "ONE", options);
  if (!driver.usesPool) {
    // Shorter shards would find another board, so this search pauses inside its shards instead.
    const board = await runWithPauses(findInSteps(problem), options);
    return board && new Board(board);
  }
  for await (const { board } of driver.run(driver.plan().shards))
    if (board) return new Board(board);
  return null;
}
