import type { Client } from "./database.js";
import type { Job as JobRow } from "./generated/client.js";

/**
 * Locks a job's row until the transaction ends, and counts a change. A transaction does this before
 * it touches the job's shards or chunks, so that no two can deadlock.
 */
export async function lockJob(client: Client, id: string): Promise<JobRow | undefined> {
  const data = { revision: { increment: 1 } };
  return (await client.job.updateManyAndReturn({ where: { id }, data })).at(0);
}
