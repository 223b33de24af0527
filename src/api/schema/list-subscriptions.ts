import { addAbortListener } from "node:events";
import { getNamedType, type GraphQLObjectType, type GraphQLResolveInfo } from "graphql";
import { collectSubfields } from "graphql/execution/collectFields.js";
import {
  Arg,
  Field,
  Int,
  ObjectType,
  Resolver,
  Root,
  type SubscribeResolverData,
  Subscription,
} from "type-graphql";
import { badInput } from "../../engine/queens/errors.js";
import { checkEnumerable, parseProblem, type ProblemInput } from "../../engine/queens/problem.js";
import { checkPageSize, DEFAULT_PAGE_SIZE } from "../../engine/queens/relay.js";
import type { Page } from "../../service/solutions/page.js";
import { MAX_LISTS_PER_CALLER } from "../../service/subscriptions/list-limits.js";
import { type ListProgress, listProgress } from "../../service/subscriptions/list-progress.js";
import { pagesFrom } from "../../service/subscriptions/solution-stream.js";
import type { Context } from "../context.js";
import { pageOfBoards, Price } from "../guard/prices.js";
import { JobType } from "./job.js";
import { ProblemArg } from "./problem-input.js";
import { PAGE_LIMIT, parseBoardPage } from "./relay.js";
import { BigIntScalar } from "./scalars.js";
import { SolutionConnection } from "./solution-connection.js";
import { withNextSteps } from "./unsolved.js";

interface StreamArgs {
  problem: ProblemInput;
  after?: string | null;
  batchSize: number;
}

function selects(info: GraphQLResolveInfo, field: string): boolean {
  const { schema, fragments, variableValues, fieldNodes } = info;
  const type = getNamedType(info.returnType) as GraphQLObjectType;
  const selected = collectSubfields(schema, fragments, variableValues, type, fieldNodes);
  return [...selected.values()].some(([{ name }]) => name.value === field);
}

async function openStream({
  args,
  context,
  info,
}: SubscribeResolverData<unknown, StreamArgs, Context>): Promise<AsyncIterable<Page>> {
  const { batchSize, after } = args;
  if (batchSize < 1) throw badInput(`batchSize must be at least 1, not ${batchSize}.`, "batchSize");
  const problem = parseProblem(args.problem);
  const request = parseBoardPage(problem, { first: checkPageSize(batchSize, "batchSize"), after });
  const { solutionService, scope } = context;
  const explain = withNextSteps(context, problem, "page");
  const needsTotal = selects(info, "totalCount");
  const first = await solutionService.page(problem, request).catch(explain);

  return (async function* () {
    try {
      for await (const page of pagesFrom(first, request, solutionService, scope.signal)) {
        // An event whose total fails has no boards either, so the stream must not go on past it.
        if (needsTotal) page.list.total();
        yield page;
      }
    } catch (error) {
      await explain(error);
    }
  })();
}

async function followList({
  args,
  context,
}: SubscribeResolverData<unknown, { problem: ProblemInput }, Context>): Promise<
  AsyncIterable<ListProgress>
> {
  const problem = parseProblem(args.problem);
  checkEnumerable(problem, "listing", "Ask randomBoard for one board.");
  const { problemWatcher, solutionService, jobService, caller } = context;
  const { signal } = context.scope;
  const { stream, opened } = problemWatcher.follow(
    problem,
    caller.budget.isPublic ? caller.key : null,
  );
  addAbortListener(signal, () => stream.close());
  return listProgress(problem, await opened, {
    service: solutionService,
    visible: (jobs) => jobService.visible(jobs),
    signal,
  });
}

@ObjectType("ListProgress", { description: "How much of a problem's list is quick to reach." })
class ListProgressType {
  @Field(() => Boolean, {
    description: "Whether the total, any `offset`, the heat map and the downloads are there.",
  })
  isComplete!: boolean;

  @Field(() => BigIntScalar, {
    description: "The boards that `offset` reaches at once: all of them when the list is complete.",
  })
  readyCount!: number;

  @Field(() => JobType, {
    nullable: true,
    description:
      "The job that has made the list, is making it, or has stopped short. It is the problem's own, or a wider one's that `jobs` would show you.",
  })
  // Only the data shows a job's size, so the fields that depend on it pay when they are resolved.
  @Price({ sizes: { n: 0, squares: 0 } })
  job!: JobType | null;
}

@Resolver()
export class ListSubscriptions {
  @Subscription(() => ListProgressType, {
    description:
      "The state of a problem's list: now, and after each change, as jobs start, stop, resume or go. It does not end by itself. " +
      `A public caller may follow ${MAX_LISTS_PER_CALLER} different problems at once.`,
    subscribe: followList,
  })
  listProgress(@ProblemArg() _problem: unknown, @Root() state: ListProgress): ListProgressType {
    return { ...state, job: state.job && new JobType(state.job) };
  }

  @Subscription(() => SolutionConnection, {
    description:
      "The pages of `solutions`, one after another, no faster than the client or its rate limit. It needs no job, and no job's end stops it. " +
      "It ends after a page whose `hasNextPage` is false. A stream that asks for `totalCount` ends with NOT_SOLVED where that does.",
    subscribe: openStream,
  })
  @Price((args: StreamArgs) => ({
    fee: 1_000,
    sizes: pageOfBoards({ ...args, first: args.batchSize }),
  }))
  solutionStream(
    @ProblemArg() _problem: unknown,
    @Arg("after", () => String, { nullable: true, description: "Start after this cursor." })
    _after: unknown,
    @Arg("batchSize", () => Int, {
      defaultValue: DEFAULT_PAGE_SIZE,
      description: `The most boards in one event: ${PAGE_LIMIT}.`,
    })
    _batchSize: unknown,
    @Root() page: Page,
  ): SolutionConnection {
    return new SolutionConnection(page);
  }
}
