import { randomUUID } from "node:crypto";
import pTimeout from "p-timeout";
import type { Database } from "../store/database.js";
import {
  type Capacity,
  recordHeartbeat,
  removeWorker,
  WORKER_SILENCE_SECONDS,
} from "../store/workers.js";
import { Loop } from "../threads/loop.js";

/** Two beats in a row may be lost. */
const BEAT_MS = 300 * WORKER_SILENCE_SECONDS;
const STOP_TIMEOUT_MS = 500;

/** Counts this process among the live workers, until the returned function is called. */
export async function startHeartbeat(
  database: Database,
  capacity: Capacity,
  onError: (error: unknown) => void,
): Promise<() => Promise<void>> {
  const id = randomUUID();
  const beat = (): Promise<void> => recordHeartbeat(database, id, capacity);
  await beat().catch(onError);
  const loop = new Loop(beat, { everyMs: BEAT_MS, onError });
  return () => {
    const left = loop.stop().then(() => removeWorker(database, id));
    // If the database is away, the row expires by itself.
    return pTimeout(left, { milliseconds: STOP_TIMEOUT_MS, message: false });
  };
}
