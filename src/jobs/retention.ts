import type { Database } from "../store/database.js";
import { deleteJobsEndedBefore } from "../store/end-job.js";

/** Removes jobs that ended more than `hours` ago, until the returned function is called. */
export function startRetention(
  database: Database,
  hours: number,
  onError: (error: unknown) => void,
): () => void {
  const ageMs = hours * 3_600_000;
  const timer = setInterval(
    () => void deleteJobsEndedBefore(database, new Date(Date.now() - ageMs)).catch(onError),
    Math.min(Math.max(ageMs / 2, 500), 60_000),
  );
  return () => clearInterval(timer);
}
