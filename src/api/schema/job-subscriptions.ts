import { Arg, ID, Resolver, Root, type SubscribeResolverData, Subscription } from "type-graphql";
import { checkPageSize, DEFAULT_PAGE_SIZE } from "../../engine/queens/relay.js";
import { QueensideError } from "../../engine/queens/errors.js";
import { FEED_CAPACITY } from "../../service/subscriptions/job-feeds.js";
import type { JobListEvent } from "../../service/subscriptions/job-list-watcher.js";
import type { JobEvent } from "../../service/subscriptions/job-watcher.js";
import {
  MAX_FILTERS_PER_CALLER,
  MAX_LISTS_PER_CALLER,
} from "../../service/subscriptions/list-limits.js";
import type { Context } from "../context.js";
import { pageOf, Price } from "../guard/prices.js";
import { JobConnection } from "./job-connection.js";
import { filterOf, JobFilterArg, type JobFilterInput } from "./job-filter.js";
import { JobIdArg, JobType } from "./job.js";
import { PageSizeArg } from "./relay.js";

type Request<Id> = SubscribeResolverData<unknown, { id: Id }, Context>;

function present(event: JobEvent): JobType {
  if (event instanceof QueensideError) throw event;
  return new JobType(event);
}

interface ListArgs {
  filter?: JobFilterInput | null;
  first?: number | null;
}

function watchList({
  args,
  context: { listWatcher, caller },
}: SubscribeResolverData<unknown, ListArgs, Context>): Promise<AsyncIterable<JobListEvent>> {
  const first = checkPageSize(args.first ?? DEFAULT_PAGE_SIZE, "first");
  const callerKey = caller.budget.isPublic ? caller.key : null;
  return listWatcher.watch(filterOf(caller, args.filter), first, callerKey);
}

@Resolver()
export class JobSubscriptions {
  @Subscription(() => JobType, {
    description:
      "The job as it is now, then as it changes. Ends after the event that carries a final status, or with NOT_FOUND if the job is deleted.",
    subscribe: ({ args, context }: Request<string>) => context.watcher.progress(args.id),
  })
  jobProgress(@JobIdArg() _id: string, @Root() event: JobEvent): JobType {
    return present(event);
  }

  @Subscription(() => JobType, {
    description:
      "One event when the job has a final status, at once if it has one already. " +
      "Without an id: a live feed of the jobs that end from now on, among those that `jobs` would list. " +
      `It ends with LIMIT_EXCEEDED if its reader falls ${FEED_CAPACITY} jobs behind.`,
    subscribe: ({
      args: { id },
      context: { watcher, jobService },
    }: Request<string | null | undefined>) =>
      id == null ? watcher.endings((job) => jobService.maySee(job)) : watcher.completion(id),
  })
  jobCompleted(
    @Arg("id", () => ID, { nullable: true, description: "The job's id." }) _id: unknown,
    @Root() event: JobEvent,
  ): JobType {
    return present(event);
  }

  @Subscription(() => JobConnection, {
    description:
      "The newest jobs that match: now, and within a second of any change to that page, four times a second at most. " +
      `Each event is the whole page. A public caller may follow ${MAX_FILTERS_PER_CALLER} different lists at once, ` +
      `and the guests at one address ${MAX_LISTS_PER_CALLER} in all.`,
    subscribe: watchList,
  })
  @Price((args) => ({ sizes: { page: pageOf(args) } }))
  jobList(
    @JobFilterArg() _filter: unknown,
    @PageSizeArg() _first: unknown,
    @Root() page: JobListEvent,
  ): JobConnection {
    return new JobConnection(page, () => page.totalCount);
  }
}
