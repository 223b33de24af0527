import {
  Arg,
  Ctx,
  ID,
  Resolver,
  Root,
  type SubscribeResolverData,
  Subscription,
} from "type-graphql";
import { QueensideError } from "../../queens/errors.js";
import type { JobEvent } from "../../subscriptions/job-watcher.js";
import type { Context } from "../context.js";
import { JobIdArg, JobType } from "./job.js";

type Request<Id> = SubscribeResolverData<unknown, { id: Id }, Context>;

async function present(event: JobEvent, { costTracker }: Context): Promise<JobType> {
  if (event instanceof QueensideError) throw event;
  await costTracker.start();
  return new JobType(event);
}

@Resolver()
export class JobSubscriptions {
  @Subscription(() => JobType, {
    description:
      "The job as it is now, then as it changes. Ends after the event that carries a final status, or with NOT_FOUND if the job is deleted.",
    subscribe: ({ args, context }: Request<string>) => context.watcher.progress(args.id),
  })
  jobProgress(
    @JobIdArg() _id: string,
    @Root() event: JobEvent,
    @Ctx() context: Context,
  ): Promise<JobType> {
    return present(event, context);
  }

  @Subscription(() => JobType, {
    description:
      "One event when the job has a final status, at once if it has one already. " +
      "Without an id: a live feed of the jobs that end from now on, which can miss one during an outage.",
    subscribe: ({ args: { id }, context: { watcher } }: Request<string | null | undefined>) =>
      id == null ? watcher.endings() : watcher.completion(id),
  })
  jobCompleted(
    @Arg("id", () => ID, { nullable: true, description: "The job's id." }) _id: unknown,
    @Root() event: JobEvent,
    @Ctx() context: Context,
  ): Promise<JobType> {
    return present(event, context);
  }
}
