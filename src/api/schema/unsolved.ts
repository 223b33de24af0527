// A read that fails for want of a job says what this caller can do instead.

import { SEARCH_INSTEAD } from "../../service/jobs/refusals.js";
import { hasCode, QueensideError } from "../../engine/queens/errors.js";
import { isPlain, type Problem } from "../../engine/queens/problem.js";
import type { Context } from "../context.js";

/** What comes nearest to each read, and needs no job. */
const WITHOUT_A_JOB = {
  page: SEARCH_INSTEAD,
  indexOf:
    "The query searchSolutions needs no job, and gives each board's index from the first on.",
  sample: "The query randomBoard needs no job, though some boards are likelier than others.",
  squareFrequency: "Each further queen in the top rows leaves fewer boards to tally.",
};

/** For the `catch` of a read of the problem's boards: adds the next steps to its NOT_SOLVED. */
export function withNextSteps(
  { jobService }: Context,
  problem: Problem,
  purpose: keyof typeof WITHOUT_A_JOB,
): (error: unknown) => Promise<never> {
  return async (error) => {
    if (!hasCode(error, "NOT_SOLVED")) throw error;
    // The refusal matters more than the advice, which needs the database and a thread.
    const advice = await jobService.listingAdvice(problem).catch(() => "");
    const message = `${error.message} ${WITHOUT_A_JOB[purpose]} ${advice}`.trimEnd();
    throw new QueensideError(error.code, message, error.field, { reason: error.reason });
  };
}

/** The same for a count: adds the mutation to send. */
export function withCountingJob(
  { jobService }: Context,
  problem: Problem,
): (error: unknown) => Promise<never> {
  return async (error) => {
    if (!hasCode(error, "NOT_SOLVED")) throw error;
    const restriction = await jobService.countRestriction(problem).catch(() => null);
    const [variables, value] = isPlain(problem)
      ? ["", `{ n: ${problem.n} }`]
      : ["($problem: ProblemInput!) ", "$problem"];
    const solve = `solve(input: { problem: ${value}, goal: COUNT, waitSeconds: 60 })`;
    const mutation = `mutation ${variables}{ ${solve} { job { status solutionCount } } }`;
    throw new QueensideError(error.code, `${error.message} ${restriction ?? `Send: ${mutation}`}`);
  };
}
