// A read that fails for want of a job names any job that will answer it, and else says what this
// caller can do.

import { hasCode, QueensideError } from "../../engine/queens/errors.js";
import { isPlain, type Problem } from "../../engine/queens/problem.js";
import { hasBoards, isLive, type Job } from "../../service/store/job.js";
import type { Context } from "../context.js";

/** What comes nearest to each read, and needs no job. */
const WITHOUT_A_JOB = {
  page: "Paging with first and after needs no job.",
  indexOf: "Paging with first and after needs no job, and gives each board's index.",
  sample: "The query randomBoard needs no job, though some boards are likelier than others.",
  squareFrequency: "Each further queen in the top rows leaves fewer boards to tally.",
  count: "",
};
type Purpose = keyof typeof WITHOUT_A_JOB;

/** For the `catch` of a read of the problem's list: adds the next steps to its NOT_SOLVED. */
export function withNextSteps(
  context: Context,
  problem: Problem,
  purpose: Purpose,
): (error: unknown) => Promise<never> {
  return async (error) => {
    if (!hasCode(error, "NOT_SOLVED")) throw error;
    // The refusal matters more than the advice, which needs the database and a thread.
    const job = await pendingJob(context, problem, purpose).catch(() => undefined);
    const advice = job
      ? `Job ${job.id} is solving it: ask again when that ends.`
      : await adviceOnJobs(context, problem, purpose).catch(() => "");
    const message = [error.message, WITHOUT_A_JOB[purpose], advice].filter(Boolean).join(" ");
    throw new QueensideError(error.code, message, error.field, { jobId: job?.id });
  };
}

async function pendingJob(
  { solutionService, jobService }: Context,
  problem: Problem,
  purpose: Purpose,
): Promise<Job | undefined> {
  const { own, wider } = await solutionService.jobsOf(problem);
  const willAnswer = (job: Job): boolean =>
    isLive(job) && (hasBoards(job) || (purpose === "count" && job.kind === "COUNT"));
  return own.find(willAnswer) ?? (await jobService.visible(wider.filter(isLive))).at(0);
}

async function adviceOnJobs(
  { jobService }: Context,
  problem: Problem,
  purpose: Purpose,
): Promise<string> {
  if (purpose !== "count") return jobService.listingAdvice(problem);
  const [variables, value] = isPlain(problem)
    ? ["", `{ n: ${problem.n} }`]
    : ["($problem: ProblemInput!) ", "$problem"];
  const solve = `solve(input: { problem: ${value}, goal: COUNT, waitSeconds: 60 })`;
  const mutation = `mutation ${variables}{ ${solve} { job { status solutionCount } } }`;
  return (await jobService.countRestriction(problem)) ?? `Send: ${mutation}`;
}
