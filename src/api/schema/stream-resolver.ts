import {
  Arg,
  Ctx,
  Int,
  Resolver,
  Root,
  type SubscribeResolverData,
  Subscription,
} from "type-graphql";
import {
  checkPageSize,
  cursorOf,
  DEFAULT_PAGE_SIZE,
  parsePageArguments,
} from "../../engine/queens/relay.js";
import { badInput } from "../../engine/queens/errors.js";
import { parseProblem, type ProblemInput } from "../../engine/queens/problem.js";
import { problemKey } from "../../service/store/job.js";
import { SolutionStream } from "../../service/subscriptions/solution-stream.js";
import type { Context } from "../context.js";
import { pageOfBoards, Price } from "../guard/prices.js";
import { ProblemArg } from "./problem-input.js";
import { PAGE_LIMIT } from "./relay.js";
import { readPage, SolutionConnection } from "./solution-connection.js";
import { withNextSteps } from "./unsolved.js";

interface StreamArgs {
  problem: ProblemInput;
  after?: string | null;
  batchSize: number;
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
    async readPage(list, request) {
      const page = await readPage(list, request);
      // After a stopped job's last board, the client must stay to hear the reason.
      if (!list.isComplete) page.pageInfo.hasNextPage = true;
      // The last event may be empty, and a client that resumed from null would start again.
      if (request.after !== undefined)
        page.pageInfo.endCursor ??= cursorOf(list.key, request.after);
      return page;
    },
  });
  return stream.catch(withNextSteps(context, problem, "page"));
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
  @Price((args: StreamArgs) => ({
    fee: 1_000,
    sizes: pageOfBoards({ ...args, first: args.batchSize }),
  }))
  solutionStream(
    @ProblemArg() input: ProblemInput,
    @Arg("after", () => String, { nullable: true, description: "Start after this cursor." })
    _after: unknown,
    @Arg("batchSize", () => Int, {
      defaultValue: DEFAULT_PAGE_SIZE,
      description: `The most boards in one event: ${PAGE_LIMIT}.`,
    })
    _batchSize: unknown,
    @Root() event: SolutionConnection | Error,
    @Ctx() context: Context,
  ): SolutionConnection | Promise<never> {
    if (!(event instanceof Error)) return event;
    return withNextSteps(context, parseProblem(input), "page")(event);
  }
}
