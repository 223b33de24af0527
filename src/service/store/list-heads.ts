// The first pages of many job lists, in one read. A public caller's list has two parts: the listed
// jobs, which are read once for all callers, and its own others, which an index finds.

import type { Database } from "./database.js";
import type { JobFilter, JobRevision } from "./read-jobs.js";

export type JobList = Omit<JobFilter, "serial"> & { first: number };
type Part = Omit<JobList, "viewer"> & { isListed?: boolean };

export interface ListHead {
  totalCount: number;
  newest: (JobRevision & { serial: number })[];
}

function partsOf({ viewer, ...list }: JobList): Part[] {
  if (viewer === undefined) return [list];
  const listed = { ...list, isListed: true };
  return viewer === null ? [listed] : [listed, { ...list, requester: viewer, isListed: false }];
}

/** The size and the `first` newest jobs of each list. */
export async function findListHeads(database: Database, lists: JobList[]): Promise<ListHead[]> {
  const keys = lists.map((list) => partsOf(list).map((part) => JSON.stringify(part)));
  const distinct = [...new Set(keys.flat())];
  const found = await readParts(
    database,
    distinct.map((key) => JSON.parse(key) as Part),
  );
  const heads = new Map(distinct.map((key, place) => [key, found[place]]));
  return lists.map(({ first }, place) => {
    const parts = keys[place].map((key) => heads.get(key)!);
    const newest = parts.flatMap((part) => part.newest).sort((a, b) => b.serial - a.serial);
    const totalCount = parts.reduce((sum, part) => sum + part.totalCount, 0);
    return { totalCount, newest: newest.slice(0, first) };
  });
}

function readParts(database: Database, parts: Part[]): Promise<ListHead[]> {
  const json = JSON.stringify(parts.map((part, place) => ({ ...part, place })));
  // Only one side of the union runs for a list, so that a user's is read through its own index.
  return database.sql<ListHead>`
    SELECT head.*
    FROM json_to_recordset(${json}::json) AS list (
      place int, statuses "JobStatus"[], kinds "JobKind"[], n int, "problemKey" text,
      requester text, "isListed" boolean, first int
    ), LATERAL (
      WITH matching AS NOT MATERIALIZED (
        SELECT id, revision, serial FROM (
          SELECT * FROM "Job" WHERE list.requester IS NULL
          UNION ALL
          SELECT job.* FROM "JobRequest" AS request JOIN "Job" AS job ON job.id = request."jobId"
          WHERE request.requester = list.requester
        ) AS job
        WHERE (list.statuses IS NULL OR status = ANY(list.statuses))
          AND (list.kinds IS NULL OR kind = ANY(list.kinds))
          AND (list.n IS NULL OR job.n = list.n)
          AND (list."problemKey" IS NULL OR job."problemKey" = list."problemKey")
          AND (list."isListed" IS NULL OR job."isListed" = list."isListed")
      )
      SELECT (SELECT count(*)::int FROM matching) AS "totalCount",
             coalesce(json_agg(page), '[]') AS newest
      FROM (SELECT * FROM matching ORDER BY serial DESC LIMIT list.first) AS page
    ) AS head
    ORDER BY list.place`;
}
