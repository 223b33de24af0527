import type { JobKind } from "../../engine/queens/goals.js";
import { markDamaged } from "./damage.js";
import type { Database } from "./database.js";
import type { Prisma } from "./generated/client.js";
import { isJobId, type Job, type JobStatus, toJob } from "./job.js";

export type JobRevision = Pick<Job, "id" | "revision">;

export interface JobFilter {
  statuses?: JobStatus[];
  kinds?: JobKind[];
  n?: number;
  problemKey?: string;
  /** Only the jobs that this one has asked for. */
  requester?: string;
  /** For a public caller: only the listed jobs, and those that this one has asked for. Null has none. */
  viewer?: string | null;
  /** Bounds on `serial`. */
  serial?: { lt?: number; gt?: number; lte?: number; gte?: number };
}

function whereOf({
  statuses,
  kinds,
  requester,
  viewer,
  ...fields
}: JobFilter): Prisma.JobWhereInput {
  const askedBy = (requester: string): Prisma.JobWhereInput => ({
    requests: { some: { requester } },
  });
  return {
    ...fields,
    status: { in: statuses },
    kind: { in: kinds },
    ...(requester && askedBy(requester)),
    ...(viewer
      ? { OR: [{ isListed: true }, askedBy(viewer)] }
      : viewer === null && { isListed: true }),
  };
}

/** Also marks each job whose row turns out to be damaged. */
async function readJobs(database: Database, query: Prisma.JobFindManyArgs): Promise<Job[]> {
  const rows = await database.query((client) => client.job.findMany(query));
  const jobs = rows.map(toJob);
  const unmarked = jobs.filter((job, place) => job.isDamaged && !rows[place].isDamaged);
  for (const job of unmarked) await markDamaged(database, job, "its row fails its checksum");
  return jobs;
}

export async function findJob(database: Database, id: string): Promise<Job | null> {
  const [job] = await findJobs(database, [id]);
  return job ?? null;
}

/** The jobs that exist, in any order. */
export async function findJobs(database: Database, ids: string[]): Promise<Job[]> {
  const where = { id: { in: ids.filter(isJobId) } };
  if (where.id.in.length === 0) return [];
  return readJobs(database, { where });
}

/** A problem's jobs, at most one of each kind, BOARDS first. */
export function findJobsOfProblem(database: Database, problemKey: string): Promise<Job[]> {
  return readJobs(database, { where: { problemKey }, orderBy: { kind: "asc" } });
}

/** In the order of their ends. */
export function findJobsEndedSince(database: Database, time: Date): Promise<Job[]> {
  const where = { finishedAt: { gte: time } };
  return readJobs(database, { where, orderBy: { finishedAt: "asc" } });
}

/** The `take` newest jobs or, if it is negative, the oldest. Either way the newest comes first. */
export function listJobs(database: Database, filter: JobFilter, take: number): Promise<Job[]> {
  return readJobs(database, { where: whereOf(filter), take, orderBy: { serial: "desc" } });
}

export function countJobs(database: Database, filter: JobFilter): Promise<number> {
  return database.query((client) => client.job.count({ where: whereOf(filter) }));
}

/** The revision of each of these jobs that exists. It is far cheaper to read than the row. */
export function findRevisions(database: Database, ids: string[]): Promise<JobRevision[]> {
  return database.sql<JobRevision>`
    SELECT id, revision FROM "Job" WHERE id = ANY(${ids.filter(isJobId)}::uuid[])`;
}
