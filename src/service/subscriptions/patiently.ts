import { setTimeout as sleep } from "node:timers/promises";
import { hasCode } from "../../engine/queens/errors.js";

const RETRY_MS = 500;

export const pause = (signal: AbortSignal): Promise<void> => sleep(RETRY_MS, undefined, { signal });

/** An outage or a busy server only delays a subscription. Rejects once the subscriber has left. */
export async function patiently<Result>(
  read: () => Promise<Result>,
  signal: AbortSignal,
): Promise<Result> {
  for (; ; await pause(signal)) {
    try {
      return await read();
    } catch (error) {
      if (!hasCode(error, "UNAVAILABLE", "TIMED_OUT")) throw error;
    }
  }
}
