import type { GraphQLResolveInfo } from "graphql";
import { Arg, Args, Ctx, ID, Info, Query, Resolver } from "type-graphql";
import { pageOfJobs } from "../../service/jobs/job-page.js";
import { checkPageSize, MAX_PAGE_SIZE } from "../../engine/queens/relay.js";
import { type Job, problemFromId } from "../../service/store/job.js";
import { countJobs, findJob, findJobs } from "../../service/store/read-jobs.js";
import type { Context } from "../context.js";
import { pageOf, Price, within } from "../guard/prices.js";
import { JobConnection } from "./job-connection.js";
import { filterOf, JobFilterArg, JobFilterInput } from "./job-filter.js";
import { JobIdArg, JobType } from "./job.js";
import { ProblemType } from "./problem.js";
import { NodeType, PAGE_LIMIT, PageArgs } from "./relay.js";

/** A row can be large, whichever of its fields are asked for. */
const costOfReading = (jobs: Job[]): number =>
  jobs.reduce(
    (sum, job) => sum + Math.floor((job.problemText.length + job.tallies.length) / 100),
    0,
  );

@Resolver()
export class JobQueries {
  @Query(() => JobType, { nullable: true, description: "A job, or null if there is none." })
  @Price({ fee: 500 })
  async job(@JobIdArg() id: string, @Ctx() { database }: Context): Promise<JobType | null> {
    const job = await findJob(database, id);
    return job && new JobType(job);
  }

  @Query(() => JobConnection, { description: "The server's jobs, newest first." })
  @Price((args) => ({ fee: 1_000 + 20 * pageOf(args), sizes: { page: pageOf(args) } }))
  async jobs(
    @Args(() => PageArgs) args: PageArgs,
    @JobFilterArg() input: JobFilterInput | null | undefined,
    @Ctx() { database, scope, caller }: Context,
  ): Promise<JobConnection> {
    const filter = filterOf(caller, input);
    const page = await pageOfJobs(database, filter, args);
    scope.charge(costOfReading(page.jobs));
    return new JobConnection(page, () => countJobs(database, filter));
  }

  @Query(() => NodeType, { nullable: true, description: "A job or a problem, or null." })
  @Price({ fee: 500 })
  async node(
    @Arg("id", () => ID, { description: "The node's id." }) id: string,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ): Promise<NodeType | null> {
    return (await this.nodes([id], context, info))[0];
  }

  @Query(() => [NodeType], { nullable: "items", description: "`node` for each id, in order." })
  @Price(({ ids }: { ids: string[] }) => ({ fee: 500, items: within(MAX_PAGE_SIZE, ids.length) }))
  async nodes(
    @Arg("ids", () => [ID], { description: `${PAGE_LIMIT}.` }) ids: string[],
    @Ctx() { database, scope }: Context,
    @Info() info: GraphQLResolveInfo,
  ): Promise<(NodeType | null)[]> {
    checkPageSize(ids.length, "ids");
    const found = await findJobs(database, ids);
    scope.charge(costOfReading(found));
    const jobs = new Map(found.map((job) => [job.id, job]));
    return ids.map((id) => {
      const job = jobs.get(id);
      if (job) return new JobType(job);
      const problem = problemFromId(id);
      if (problem) scope.chargeBySize(info, problem);
      return problem && new ProblemType(problem);
    });
  }
}
