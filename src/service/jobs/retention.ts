import type { Database } from "../store/database.js";
import { deleteJobsEndedBefore } from "../store/end-job.js";
import { Loop } from "../threads/loop.js";

/** Removes jobs that ended more than `hours` ago, until the returned function is called. */
export function startRetention(
  database: Database,
  hours: number,
  onError: (error: unknown) => void,
): () => void {
  const ageMs = hours * 3_600_000;
  const loop = new Loop(() => deleteJobsEndedBefore(database, new Date(Date.now() - ageMs)), {
    everyMs: Math.min(Math.max(ageMs / 2, 500), 60_000),
    onError,
  });
  return () => void loop.stop();
}
