import { randomUUID } from "node:crypto";
import pTimeout from "p-timeout";
import type { Database } from "../store/database.js";
import { recordHeartbeat, removeWorker, WORKER_SILENCE_SECONDS } from "../store/workers.js";

/** Two beats in a row may be lost. */
const BEAT_MS = 300 * WORKER_SILENCE_SECONDS;
const STOP_TIMEOUT_MS = 500;

/** Counts this process among the live workers, until the returned function is called. */
export async function startHeartbeat(
  database: Database,
  threads: number,
  onError: (error: unknown) => void,
): Promise<() => Promise<void>> {
  const id = randomUUID();
  let underWay: Promise<void> | null = null;
  const beat = (): Promise<void> =>
    (underWay ??= recordHeartbeat(database, id, threads)
      .catch(onError)
      .finally(() => (underWay = null)));

  async function leave(): Promise<void> {
    await underWay;
    await removeWorker(database, id);
  }

  await beat();
  const timer = setInterval(() => void beat(), BEAT_MS);
  return () => {
    clearInterval(timer);
    // If the database is away, the row expires by itself.
    return pTimeout(leave(), { milliseconds: STOP_TIMEOUT_MS, message: false });
  };
}
