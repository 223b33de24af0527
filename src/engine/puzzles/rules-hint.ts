// Region puzzles from games such as LinkedIn's Queens let queens share a diagonal if they do not
// touch. Under classic rules, nearly all of them have no solution.

import type { Problem } from "../queens/problem.js";
import { Random } from "../queens/random.js";
import { Completer } from "./completer.js";

const BUDGET = 5_000_000;

/** Null unless the problem has regions, no solution, and would have one under NO_TOUCH. */
export function rulesHint(problem: Problem): string | null {
  if (!problem.regions || problem.rules !== "CLASSIC") return null;
  const find = (rules: Problem["rules"]): ReturnType<Completer["find"]> =>
    new Completer({ ...problem, rules }, new Random("rules")).find(
      { queens: problem.queens },
      BUDGET,
    );
  if (find("CLASSIC") !== "NONE" || typeof find("NO_TOUCH") === "string") return null;
  return "These regions have no solution only because rules is CLASSIC, where a queen attacks along whole diagonals. Set rules to NO_TOUCH if queens may share a diagonal when they do not touch.";
}
