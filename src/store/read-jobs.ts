import type { Database } from "./database.js";
import { isJobId, type Job, type JobStatus, toJob } from "./job.js";

export interface JobFilter {
  status?: JobStatus;
  n?: number;
  /** Bounds on `serial`. */
  serial?: { lt?: number; gt?: number; lte?: number; gte?: number };
}

export async function findJob(database: Database, id: string): Promise<Job | null> {
  const [job] = await findJobs(database, [id]);
  return job ?? null;
}

/** The jobs that exist, in any order. */
export async function findJobs(database: Database, ids: string[]): Promise<Job[]> {
  const where = { id: { in: ids.filter(isJobId) } };
  if (where.id.in.length === 0) return [];
  return (await database.query((client) => client.job.findMany({ where }))).map(toJob);
}

/** A problem's jobs, at most one of each kind, BOARDS first. */
export async function findJobsOfProblem(database: Database, problemKey: string): Promise<Job[]> {
  const rows = await database.query((client) =>
    client.job.findMany({ where: { problemKey }, orderBy: { kind: "asc" } }),
  );
  return rows.map(toJob);
}

/** The `take` newest jobs or, if it is negative, the oldest. Either way the newest comes first. */
export async function listJobs(database: Database, where: JobFilter, take: number): Promise<Job[]> {
  const rows = await database.query((client) =>
    client.job.findMany({ where, take, orderBy: { serial: "desc" } }),
  );
  return rows.map(toJob);
}

export function countJobs(database: Database, where: JobFilter): Promise<number> {
  return database.query((client) => client.job.count({ where }));
}

export async function totalsByStatus(
  database: Database,
): Promise<{ status: JobStatus; jobs: number; bytes: number }[]> {
  const groups = await database.query((client) =>
    client.job.groupBy({ by: ["status"], _count: true, _sum: { storedBytes: true } }),
  );
  return groups.map(({ status, _count, _sum }) => ({
    status,
    jobs: _count,
    bytes: Number(_sum.storedBytes),
  }));
}
