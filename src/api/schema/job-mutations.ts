import { Arg, Ctx, Field, InputType, Int, Mutation, Resolver } from "type-graphql";
import { badInput, overLimit } from "../../engine/queens/errors.js";
import {
  type Goal,
  JOB_KINDS,
  type JobKind,
  kindsOf,
  type Storage,
} from "../../engine/queens/goals.js";
import { parseProblem, type ProblemInput } from "../../engine/queens/problem.js";
import type { Context } from "../context.js";
import { LIMITS } from "../guard/limits.js";
import { Price } from "../guard/prices.js";
import { GoalEnum, StorageEnum } from "./enums.js";
import { DeleteJobPayload, JobPayload, withUserErrors } from "./job-payloads.js";
import { JobIdArg, JobType } from "./job.js";
import { ProblemInputType } from "./problem-input.js";

@InputType({ description: "What to solve, and how." })
class SolveInput {
  @Field(() => ProblemInputType, { description: "The board and its constraints." })
  problem!: ProblemInput;

  @Field(() => GoalEnum, { defaultValue: "ALL", description: "What to find out." })
  goal!: Goal;

  @Field(() => StorageEnum, {
    nullable: true,
    description:
      "For the goal ALL. Left out: that of an existing job, BOARDS first; else BOARDS where the server's storage limit allows it; else INDEX.",
  })
  storage?: Storage | null;

  @Field(() => Int, {
    defaultValue: 0,
    description: `Holds the reply until the job ends, for this many seconds at most (up to ${LIMITS.waitSeconds}).`,
  })
  waitSeconds!: number;
}

function kindsFor({ goal, storage }: SolveInput): JobKind[] {
  if (!storage) return kindsOf(goal);
  if (JOB_KINDS[storage].goal === goal) return [storage];
  throw badInput(`storage is for the goal ${JOB_KINDS[storage].goal}, not ${goal}.`, "storage");
}

function checkWait(seconds: number): void {
  const subject = `waitSeconds is ${seconds}`;
  if (seconds < 0) throw badInput(`${subject}, and must not be negative.`, "waitSeconds");
  if (seconds > LIMITS.waitSeconds) {
    const advice = "Subscribe to jobCompleted to wait longer.";
    throw overLimit(`${subject}, and the limit is ${LIMITS.waitSeconds}. ${advice}`, "waitSeconds");
  }
}

@Resolver()
export class JobMutations {
  @Mutation(() => JobPayload, {
    description:
      "Starts a job, or returns the one that already has this problem, goal and storage. " +
      "A job that was cancelled, failed or ran out of time carries on from the work that it had finished.",
  })
  @Price({ fee: 9_000 })
  solve(
    @Arg("input", () => SolveInput, { description: "What to solve, and how." }) input: SolveInput,
    @Ctx() { jobService, watcher, scope }: Context,
  ): Promise<JobPayload> {
    return withUserErrors(
      scope,
      async () => {
        checkWait(input.waitSeconds);
        if (input.waitSeconds > 0) await scope.connection.hold();
        const job = await jobService.solve(parseProblem(input.problem), kindsFor(input));
        const seconds = Math.min(input.waitSeconds, LIMITS.waitSeconds - scope.elapsedSeconds);
        return { job: new JobType(await watcher.waitFor(job, seconds, scope.signal)) };
      },
      "input",
    );
  }

  @Mutation(() => JobPayload, {
    description:
      "Stops a job on every worker and keeps what it has finished. " +
      "A user or a guest only withdraws from it: it is no longer theirs, and it stops if nobody else has asked for it.",
  })
  @Price({ fee: 1_000 })
  cancelJob(@JobIdArg() id: string, @Ctx() { jobService, scope }: Context): Promise<JobPayload> {
    return withUserErrors(scope, async () => ({
      job: new JobType(await jobService.cancel(id)),
    }));
  }

  @Mutation(() => DeleteJobPayload, { description: "Stops a job and removes it, with its boards." })
  deleteJob(
    @JobIdArg() id: string,
    @Ctx() { jobService, scope }: Context,
  ): Promise<DeleteJobPayload> {
    return withUserErrors(scope, async () => {
      await jobService.delete(id);
      return { deletedJobId: id };
    });
  }
}
