// A read that fails for want of a job says what this caller can do instead.

import { QueensideError } from "../../queens/errors.js";
import type { Problem } from "../../queens/problem.js";
import type { BoardList } from "../../solutions/board-list.js";
import type { Context } from "../context.js";

/** What comes nearest to each read, and needs no job. */
const WITHOUT_A_JOB = {
  page: "The query searchSolutions pages through them at once, with no job.",
  indexOf:
    "The query searchSolutions needs no job, and gives each board's index from the first on.",
  sample: "The query randomBoard needs no job, though some boards are likelier than others.",
};

/** Awaits a read of the problem's boards, and adds the next steps to its NOT_SOLVED. */
export async function withNextSteps<Result>(
  { jobService, caller }: Context,
  problem: Problem,
  purpose: keyof typeof WITHOUT_A_JOB,
  read: Promise<Result>,
): Promise<Result> {
  try {
    return await read;
  } catch (error) {
    if (!(error instanceof QueensideError) || error.code !== "NOT_SOLVED") throw error;
    const advice = await jobService.listingAdvice(problem, caller);
    throw new QueensideError(error.code, `${error.message} ${WITHOUT_A_JOB[purpose]} ${advice}`);
  }
}

export function listOrNextSteps(
  context: Context,
  problem: Problem,
  purpose: keyof typeof WITHOUT_A_JOB,
): Promise<BoardList> {
  return withNextSteps(context, problem, purpose, context.solutionService.listOf(problem));
}
