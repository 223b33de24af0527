import { Field, Int, ObjectType } from "type-graphql";
import { jobCursor, type JobPage } from "../../service/jobs/job-page.js";
import type { PageInfo } from "../../engine/queens/relay.js";
import { perPage, Price } from "../guard/prices.js";
import { JobType } from "./job.js";
import { PageInfoType } from "./relay.js";

@ObjectType("JobEdge", { description: "A job, with its place in the list." })
class JobEdge {
  @Field(() => String, { description: "Stays valid when jobs are added or deleted." })
  cursor!: string;

  @Field(() => JobType, { description: "The job." })
  node!: JobType;
}

@ObjectType({ description: "A page of jobs, newest first." })
export class JobConnection {
  @Field(() => [JobEdge], { description: "The jobs, with their cursors." })
  @Price(perPage)
  get edges(): JobEdge[] {
    return this.nodes.map((node) => ({ cursor: jobCursor(node.job), node }));
  }

  @Field(() => [JobType], { description: "The jobs alone." })
  @Price(perPage)
  readonly nodes: JobType[];

  @Field(() => PageInfoType, { description: "Where the page lies in the list." })
  readonly pageInfo: PageInfo;

  constructor(
    { jobs, pageInfo }: JobPage,
    private readonly count: () => number | Promise<number>,
  ) {
    this.nodes = jobs.map((job) => new JobType(job));
    this.pageInfo = pageInfo;
  }

  @Field(() => Int, { description: "The jobs that match, on all pages together." })
  @Price({ fee: 500 })
  totalCount(): number | Promise<number> {
    return this.count();
  }
}
