import { setTimeout as sleep } from "node:timers/promises";
import { Arg, Int, Resolver, Root, type SubscribeResolverData, Subscription } from "type-graphql";
import { checkPageSize, DEFAULT_PAGE_SIZE, parsePageArguments } from "../../paging/relay.js";
import { badInput } from "../../queens/errors.js";
import { parseProblem, type ProblemInput } from "../../queens/problem.js";
import { problemKey } from "../../store/job.js";
import { SolutionStream } from "../../subscriptions/solution-stream.js";
import type { Context } from "../context.js";
import { RateLimitError } from "../guard/access-control.js";
import { ProblemArg } from "./problem-input.js";
import { PAGE_LIMIT } from "./relay.js";
import { readPage, SolutionConnection } from "./solution-connection.js";
import { withNextSteps } from "./unsolved.js";

interface StreamArgs {
  problem: ProblemInput;
  after?: string | null;
  batchSize: number;
}

/** An event that was refused would lose boards, so a caller past the rate waits instead. */
async function payForEvent({ costTracker }: Context, signal: AbortSignal): Promise<void> {
  for (;;) {
    try {
      return await costTracker.start();
    } catch (error) {
      if (!(error instanceof RateLimitError)) throw error;
      await sleep(1000 * error.retrySeconds, null, { signal });
    }
  }
}

function openStream({
  args,
  context,
}: SubscribeResolverData<unknown, StreamArgs, Context>): Promise<AsyncIterable<unknown>> {
  const { batchSize } = args;
  if (batchSize < 1) throw badInput(`batchSize must be at least 1, not ${batchSize}.`, "batchSize");
  checkPageSize(batchSize, "batchSize");
  const problem = parseProblem(args.problem);
  const { after } = parsePageArguments(problemKey(problem), { after: args.after });
  const stream = SolutionStream.open(context, {
    problem,
    after,
    batchSize,
    async readPage(list, request, signal) {
      await payForEvent(context, signal);
      const page = await readPage(list, request);
      // After a stopped job's last board, the client must stay to hear the reason.
      if (!list.isComplete) page.pageInfo.hasNextPage = true;
      return page;
    },
  });
  return withNextSteps(context, problem, "page", stream);
}

@Resolver()
export class StreamResolver {
  @Subscription(() => SolutionConnection, {
    description:
      "A problem's boards in order, each once, as they become readable. It reads as `solutions` does, with the same cursors, " +
      "and goes no faster than the client or its rate limit. It ends after a page whose `hasNextPage` is false, which may be empty. " +
      "If the job stops first, it ends with an error whose `extensions.reason` is JOB_CANCELLED, JOB_FAILED or JOB_DELETED.",
    subscribe: openStream,
  })
  solutionStream(
    @ProblemArg() _problem: unknown,
    @Arg("after", () => String, { nullable: true, description: "Start after this cursor." })
    _after: unknown,
    @Arg("batchSize", () => Int, {
      defaultValue: DEFAULT_PAGE_SIZE,
      description: `The most boards in one event: ${PAGE_LIMIT}.`,
    })
    _batchSize: unknown,
    @Root() event: SolutionConnection | Error,
  ): SolutionConnection {
    if (event instanceof Error) throw event;
    return event;
  }
}
