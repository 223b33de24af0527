// Refusing a job that is over budget. A refusal names only next steps that this caller's budget
// allows, and speaks of storage only to a caller who chose one.

import type { Budget } from "../callers/caller.js";
import { QueensideError } from "../../engine/queens/errors.js";
import { JOB_KINDS, type JobKind, kindsOf } from "../../engine/queens/goals.js";
import { checkEnumerable, isPlain, type Problem } from "../../engine/queens/problem.js";
import { duration, withCommas } from "../../engine/queens/wording.js";
import type { Estimate } from "../../engine/solver/shard.js";
import { isStopped } from "../store/admit-job.js";
import type { Job } from "../store/job.js";
import { whyNoMoreTime } from "../store/solver-time.js";
import { BudgetCheck, limitOf, NEGLIGIBLE, type Solver } from "./budget.js";

export const SEARCH_INSTEAD = "The query solutions pages forward through the boards, with no job.";

/** The first of `kinds` that the budget allows. Throws the refusal if none is. */
export async function firstAffordable(
  solver: Solver,
  budget: Budget,
  problem: Problem,
  kinds: JobKind[],
): Promise<{ kind: JobKind; estimate: Estimate }> {
  if (JOB_KINDS[kinds[0]].isExhaustive) {
    const advice = "For one board, ask the query randomBoard, or solve with the goal ONE.";
    checkEnumerable(problem, "the goals ALL and COUNT", advice);
  }
  const check = new BudgetCheck(solver, problem);
  const kind = await check.firstAllowed(budget, kinds);
  if (kind) return { kind, estimate: await check.estimate(kind) };
  const sentences = [
    await whyTooLarge(check, budget, kinds),
    ...(await nextSteps(check, budget, kinds)),
  ];
  const reason = (await isAllowedWithToken(check, budget, kinds)) ? "NEEDS_ADMIN_TOKEN" : undefined;
  throw new QueensideError("LIMIT_EXCEEDED", sentences.join(" "), ["problem"], { reason });
}

/** Why the public may not resume this job, if so. */
export function resumeRestriction(job: Job): string | null {
  if (job.status === "CANCELLED" && !job.isAbandoned) {
    return "Resuming a job that the admin has cancelled needs the admin token.";
  }
  // It would run outside the public's quota.
  if (!job.isPublic)
    return "Resuming a job that the token's holder asked for needs the admin token.";
  return whyNoMoreTime(job);
}

/** What `solve` would do for this caller, as a sentence. `job` is the one that it would find. */
export async function listingAdvice(
  solver: Solver,
  budget: Budget,
  problem: Problem,
  job: Job | undefined,
): Promise<string> {
  if (job && !isStopped(job)) return "Ask again.";
  const check = new BudgetCheck(solver, problem);
  const kinds = job ? [job.kind] : kindsOf("ALL");
  const isRestricted = job && budget.isPublic && resumeRestriction(job);
  if (!isRestricted && (await check.firstAllowed(budget, kinds))) {
    return `Or ${job ? "resume the" : "start a"} job with the mutation solve, and ask again.`;
  }
  return (await isAllowedWithToken(check, budget, kinds))
    ? `${job ? "Resuming the job" : "A job of this size"} needs the admin token.`
    : "This server allows no job of this size.";
}

/** Null if the budget allows a job of one of these kinds. */
export async function sizeRestriction(
  solver: Solver,
  budget: Budget,
  problem: Problem,
  kinds: JobKind[],
): Promise<string | null> {
  const check = new BudgetCheck(solver, problem);
  if (await check.firstAllowed(budget, kinds)) return null;
  return (await isAllowedWithToken(check, budget, kinds))
    ? "A job of this size needs the admin token."
    : "This server allows no job of this size.";
}

async function whyTooLarge(check: BudgetCheck, budget: Budget, kinds: JobKind[]): Promise<string> {
  // Of several kinds, the one that reaches furthest sets the limit.
  const kind = kinds.reduce((best, other) =>
    budget.maxN[other] >= budget.maxN[best] ? other : best,
  );
  const { goal, storage } = JOB_KINDS[kind];
  const isStorageChosen = storage !== null && kinds.length === 1;
  const inWords = ({ seconds, bytes }: Estimate): string =>
    `${duration(seconds)} of CPU time` +
    (bytes > NEGLIGIBLE.bytes && isStorageChosen ? ` and ${megabytes(bytes)} MB` : "");

  const task = goal === "COUNT" ? "Counting these boards" : "Listing all these boards";
  const limit = `${budget.isPublic ? "Your" : "This server's"} limit${isStorageChosen ? ` for ${storage} storage` : ""}`;
  const plain = `n=${budget.maxN[kind]}`;
  const size = isPlain(check.problem)
    ? plain
    : `${inWords(await limitOf(check.solver, budget, kind))}, or ${plain} with no constraints`;
  return `${task} is estimated at ${inWords(await check.estimate(kind))}. ${limit} is ${size}.`;
}

async function nextSteps(check: BudgetCheck, budget: Budget, kinds: JobKind[]): Promise<string[]> {
  const steps = [SEARCH_INSTEAD];
  const { goal } = JOB_KINDS[kinds[0]];
  const otherKinds = kindsOf(goal).filter((kind) => !kinds.includes(kind));
  const otherStorage = await check.firstAllowed(budget, otherKinds);
  if (otherStorage) return [`Ask for ${otherStorage} storage, which gives the same boards.`];
  if (goal === "ALL" && (await check.firstAllowed(budget, ["COUNT"]))) {
    steps.push("The goal COUNT can count them.");
  }
  if (await isAllowedWithToken(check, budget, kinds)) {
    steps.push("The admin token allows this job.");
  }
  return steps;
}

async function isAllowedWithToken(
  check: BudgetCheck,
  { withToken }: Budget,
  kinds: JobKind[],
): Promise<boolean> {
  return withToken !== undefined && (await check.firstAllowed(withToken, kinds)) !== null;
}

function megabytes(bytes: number): string {
  const rounded = Number((bytes / 1e6).toPrecision(2));
  return rounded < 10 ? String(rounded) : withCommas(BigInt(rounded));
}
