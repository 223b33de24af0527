import type { GraphQLResolveInfo } from "graphql";
import { Arg, Args, Ctx, Field, Float, ID, Info, ObjectType } from "type-graphql";
import { type Goal, JOB_KINDS, type Storage } from "../../engine/queens/goals.js";
import type { Outcome } from "../../engine/queens/rules.js";
import { squareFrequency } from "../../engine/solver/tasks.js";
import {
  etaSeconds,
  hasAllBoards,
  type Job,
  type JobStatus,
  outcomeOf,
  solutionCount,
} from "../../service/store/job.js";
import type { Context } from "../context.js";
import { perSquare, Price } from "../guard/prices.js";
import { BoardType } from "./board.js";
import { GoalEnum, JobStatusEnum, OutcomeEnum, StorageEnum } from "./enums.js";
import { ExportArgs, exportSizeOf, exportUrlOf, FileArgs } from "./export-args.js";
import { ProblemType } from "./problem.js";
import { NodeType } from "./relay.js";
import { BigIntScalar, DateTimeScalar } from "./scalars.js";

@ObjectType("Job", { implements: NodeType, description: "One problem, solved for one goal." })
export class JobType {
  constructor(readonly job: Job) {
    const { id, status, progress, error, createdAt, startedAt, finishedAt } = job;
    Object.assign(this, { id, status, progress, error, createdAt, startedAt, finishedAt });
  }

  @Field(() => ID, { description: "A UUID. It stays the same when the job is resumed." })
  readonly id!: string;

  @Field(() => ProblemType, { description: "What is being solved." })
  problem(@Ctx() { scope }: Context, @Info() info: GraphQLResolveInfo): ProblemType {
    scope.chargeBySize(info, this.job.problem);
    return new ProblemType(this.job.problem);
  }

  @Field(() => GoalEnum, { description: "What the job finds out." })
  get goal(): Goal {
    return JOB_KINDS[this.job.kind].goal;
  }

  @Field(() => StorageEnum, { nullable: true, description: "Null unless the goal is ALL." })
  get storage(): Storage | null {
    return JOB_KINDS[this.job.kind].storage;
  }

  @Field(() => JobStatusEnum, { description: "Where the job is in its life." })
  readonly status!: JobStatus;

  @Field(() => Float, {
    description:
      "The share of the work that is done, from 0 to 1. It falls only after a crash or for a repair, and is 1 only when the job is COMPLETED.",
  })
  readonly progress!: number;

  @Field(() => Float, {
    nullable: true,
    description:
      "The time left at the job's pace so far: 0 once it is done, null with no pace to go by.",
  })
  get etaSeconds(): number | null {
    return etaSeconds(this.job);
  }

  @Field(() => BigIntScalar, {
    description: "Solutions found so far: the total once the job is COMPLETED.",
  })
  get solutionCount(): bigint {
    return solutionCount(this.job);
  }

  @Field(() => OutcomeEnum, { description: "Whether the problem has a solution." })
  get outcome(): Outcome {
    return outcomeOf(this.job);
  }

  @Field(() => String, { nullable: true, description: "Why the job FAILED." })
  readonly error!: string | null;

  @Field(() => BoardType, { nullable: true, description: "What a job with the goal ONE found." })
  board(@Ctx() { scope }: Context, @Info() info: GraphQLResolveInfo): BoardType | null {
    if (this.job.board.length === 0) return null;
    scope.chargeBySize(info, this.job.problem);
    return new BoardType(this.job.board);
  }

  @Field(() => [[BigIntScalar]], {
    nullable: true,
    description:
      "For each square, how many solutions have a queen on it. Null until a job with the goal ALL is COMPLETED.",
  })
  @Price(perSquare)
  squareFrequency(@Ctx() { scope }: Context, @Info() info: GraphQLResolveInfo): number[][] | null {
    if (!hasAllBoards(this.job)) return null;
    scope.chargeBySize(info, this.job.problem);
    return squareFrequency(this.job.problem.n, this.job.tallies.map(Number), this.job.mirrored);
  }

  @Field(() => String, {
    nullable: true,
    description:
      "Where to download every board, or a slice of them. Null until a job with the goal ALL is COMPLETED.",
  })
  exportUrl(@Args(() => ExportArgs) args: ExportArgs, @Ctx() context: Context): string | null {
    const count = hasAllBoards(this.job) ? Number(solutionCount(this.job)) : null;
    return exportUrlOf(context, this.job.id, count, args);
  }

  @Field(() => BigIntScalar, {
    nullable: true,
    description: "The bytes of that download, before any compression. Null when `exportUrl` is.",
  })
  exportSize(@Args(() => FileArgs) args: FileArgs): number | null {
    const count = hasAllBoards(this.job) ? Number(solutionCount(this.job)) : null;
    return exportSizeOf(this.job.n, count, args);
  }

  @Field(() => DateTimeScalar, { description: "When the job was first asked for." })
  readonly createdAt!: Date;

  @Field(() => DateTimeScalar, { nullable: true, description: "When a worker first took it up." })
  readonly startedAt!: Date | null;

  @Field(() => DateTimeScalar, { nullable: true, description: "When it got its final status." })
  readonly finishedAt!: Date | null;
}

export const JobIdArg = (): ReturnType<typeof Arg> =>
  Arg("id", () => ID, { description: "The job's id." });
