import { Arg, Field, InputType, Int } from "type-graphql";
import { ANONYMOUS, type Caller } from "../../service/callers/caller.js";
import { type Goal, kindsOf } from "../../engine/queens/goals.js";
import { parseProblem, type ProblemInput } from "../../engine/queens/problem.js";
import { JobStatus, problemKey } from "../../service/store/job.js";
import type { JobFilter } from "../../service/store/read-jobs.js";
import { GoalEnum, JobStatusEnum } from "./enums.js";
import { ProblemInputType } from "./problem-input.js";

@InputType("JobFilter", { description: "Which jobs to list. A job must match every field given." })
export class JobFilterInput {
  @Field(() => [JobStatusEnum], {
    nullable: true,
    description: "Only with one of these statuses. An empty list matches no job.",
  })
  statuses?: JobStatus[] | null;

  @Field(() => GoalEnum, { nullable: true, description: "Only with this goal." })
  goal?: Goal | null;

  @Field(() => Int, { nullable: true, description: "Only of this size." })
  n?: number | null;

  @Field(() => ProblemInputType, { nullable: true, description: "Only for exactly this problem." })
  problem?: ProblemInput | null;

  @Field(() => Boolean, {
    nullable: true,
    description:
      "If true, only the jobs that the caller has asked for and not withdrawn from. On a public server, a caller with no token has none.",
  })
  mine?: boolean | null;
}

export const JobFilterArg = (): ReturnType<typeof Arg> =>
  Arg("filter", () => JobFilterInput, {
    nullable: true,
    description:
      "Left out: every job that the caller may see. A job with queens, blocked squares or regions is listed only for those who asked for it, for the admin, and for a filter with its `problem`.",
  });

/** Equal filters come out equal, so that they share reads. */
export function filterOf({ requester, budget }: Caller, input?: JobFilterInput | null): JobFilter {
  const { statuses, goal, n, problem, mine } = input ?? {};
  const key = problem ? problemKey(parseProblem(problem)) : undefined;
  if (mine && requester === ANONYMOUS) return { statuses: [] };
  // Whoever names a problem knows it already.
  const seesAll = !budget.isPublic || mine || key;
  const viewer = requester === ANONYMOUS ? null : requester;
  return {
    statuses: statuses
      ? Object.values(JobStatus).filter((one) => statuses.includes(one))
      : undefined,
    kinds: goal ? kindsOf(goal) : undefined,
    n: n ?? undefined,
    problemKey: key,
    requester: mine ? requester : undefined,
    viewer: seesAll ? undefined : viewer,
  };
}
