import { problemToText } from "../../engine/queens/problem-text.js";
import type { Problem } from "../../engine/queens/problem.js";
import type { Database } from "./database.js";
import { Prisma } from "./generated/client.js";
import type { Job } from "./job.js";
import { findJob } from "./read-jobs.js";

/**
 * The finished job whose list is the best one to narrow to this problem: sound before damaged,
 * stored boards before an index, and then the shortest. Its problem has the same rules and regions,
 * and no queen, blocked square, `fundamental` or symmetry that this one lacks. With `isLive`,
 * such a job that is still queued or running.
 */
export async function findWiderJob(
  database: Database,
  problem: Problem,
  isLive: boolean,
): Promise<Job | null> {
  // A quarter turn's boards are among a half turn's.
  const text = problemToText(problem).replace("=QUARTER_TURN", "=QUARTER_TURN,HALF_TURN");
  // A field of a problem's text, as a list.
  const field = (key: string, of: Prisma.Sql): Prisma.Sql =>
    Prisma.sql`coalesce(string_to_array(substring(${of} FROM ${`;${key}=([^;]*)`}), ','), '{}')`;
  const compare = (operator: Prisma.Sql) => (key: string) =>
    Prisma.sql`${field(key, Prisma.sql`problem`)} ${operator} ${field(key, Prisma.sql`${text}::text`)}`;
  const conditions = [
    ...["rules", "regions"].map(compare(Prisma.sql`=`)),
    ...["fundamental", "symmetry", "q", "b"].map(compare(Prisma.sql`<@`)),
  ];
  const state = isLive ? Prisma.sql`status IN ('QUEUED', 'RUNNING')` : Prisma.sql`progress = 1`;
  const [row] = await database.queryPrepared<Pick<Job, "id">>(
    isLive ? "liveWiderJob" : "widerJob",
    Prisma.sql`
      SELECT id FROM "Job"
      WHERE n = ${problem.n}::int AND ${state} AND kind IN ('BOARDS', 'INDEX')
        AND ${Prisma.join(conditions, " AND ")}
      ORDER BY "isDamaged", kind, readable LIMIT 1`,
  );
  return row ? findJob(database, row.id) : null;
}
