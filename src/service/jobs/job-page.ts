import type { Database } from "../store/database.js";
import type { Job } from "../store/job.js";
import { type JobFilter, listJobs } from "../store/read-jobs.js";
import { badInput, quote } from "../../engine/queens/errors.js";
import {
  type PageArguments,
  type PageInfo,
  parsePageArguments,
} from "../../engine/queens/relay.js";

export const jobCursor = (job: Job): string => `${job.serial}.jobs`;

function serialIn(cursor: string, name: string): number {
  if (/^\d{1,15}\.jobs$/.test(cursor)) return parseInt(cursor);
  throw badInput(`${name} is ${quote(cursor)}, which is not a cursor of this list.`, name);
}

export interface JobPage {
  jobs: Job[];
  pageInfo: PageInfo;
}

export function jobPageOf(jobs: Job[], hasPreviousPage: boolean, hasNextPage: boolean): JobPage {
  const [startCursor, endCursor] = [jobs.at(0), jobs.at(-1)].map((job) =>
    job ? jobCursor(job) : null,
  );
  return { jobs, pageInfo: { hasPreviousPage, hasNextPage, startCursor, endCursor } };
}

/** Newest first. A cursor is a job's serial number, so it outlives the job and any newer ones. */
export async function pageOfJobs(
  database: Database,
  filter: JobFilter,
  args: PageArguments,
): Promise<JobPage> {
  const { first, last = Infinity, after, before } = parsePageArguments(args, serialIn);
  const exists = async (serial: JobFilter["serial"]): Promise<boolean> =>
    (await listJobs(database, { ...filter, serial }, 1)).length > 0;

  // One job more than the page shows whether the list goes on.
  const take = first === undefined ? -last - 1 : first + 1;
  const found = await listJobs(database, { ...filter, serial: { lt: after, gt: before } }, take);
  const head = found.slice(0, first);
  const jobs = head.slice(Math.max(head.length - last, 0));
  const hasPreviousPage =
    last === Infinity ? after !== undefined && (await exists({ gte: after })) : head.length > last;
  const hasNextPage =
    first === undefined
      ? before !== undefined && (await exists({ lte: before }))
      : found.length > first;
  return jobPageOf(jobs, hasPreviousPage, hasNextPage);
}
