import type { Problem } from "../../engine/queens/problem.js";
import { widerTermsOf } from "../../engine/queens/wider.js";
import type { Database } from "./database.js";
import { Prisma } from "./generated/client.js";
import { type Job, problemKey } from "./job.js";
import { findJobs } from "./read-jobs.js";

/** The jobs that bear on a problem's list. Stored boards come before an index, and short lists first. */
export interface RelatedJobs {
  own: Job[];
  /** With the goal ALL. */
  wider: Job[];
}

/** Of each status and storage. The admin's are counted apart, so the public cannot crowd them out. */
const MAX_WIDER = 8;

/** For any number of problems, in two reads at most. */
export async function findRelatedJobs(
  database: Database,
  problems: Problem[],
): Promise<RelatedJobs[]> {
  const lists = problems.map((problem, place) => ({
    place,
    n: problem.n,
    key: problemKey(problem),
    ...widerTermsOf(problem),
  }));
  const rows = await database.queryPrepared<{ place: number; id: string }>(
    "relatedJobs",
    Prisma.sql`
      WITH list AS (
        SELECT * FROM json_to_recordset(${JSON.stringify(lists)}::json)
          AS list (place int, n int, key text, required text[], implied text[])
      ), listing AS MATERIALIZED (
        SELECT id, n, "problemKey", status, kind, "isPublic", readable, fields, ARRAY(
          SELECT split_part(field, '=', 1) || '=' || item
          FROM unnest(fields) AS field, unnest(string_to_array(split_part(field, '=', 2), ',')) AS item
        ) AS items
        FROM "Job", string_to_array(problem, ';') AS fields
        WHERE kind IN ('BOARDS', 'INDEX') AND n = ANY(ARRAY(SELECT n FROM list WHERE implied <> '{}'))
      )
      SELECT place, id FROM (
        SELECT place, id, kind, readable, 1 AS rank FROM list JOIN "Job" ON "problemKey" = key
        UNION ALL
        SELECT place, id, kind, readable,
          row_number() OVER (PARTITION BY place, status, kind, "isPublic" ORDER BY readable)
        FROM list JOIN listing USING (n)
        WHERE "problemKey" <> key AND fields @> required AND items <@ implied
      ) AS related
      WHERE rank <= ${MAX_WIDER}::int ORDER BY kind, readable, id`,
  );
  const found = await findJobs(database, [...new Set(rows.map(({ id }) => id))]);
  const jobs = new Map(found.map((job) => [job.id, job]));
  const related = problems.map((): RelatedJobs => ({ own: [], wider: [] }));
  for (const { place, id } of rows) {
    const job = jobs.get(id);
    if (job) related[place][job.problemKey === lists[place].key ? "own" : "wider"].push(job);
  }
  return related;
}
