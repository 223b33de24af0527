// Whoever finds damage only marks the job. From then on it shows no results (job.ts), and every API
// process hears of it, forgets what it has cached, and starts the repair (jobs/repairs.ts).

import { QueensideError } from "../../engine/queens/errors.js";
import type { Database } from "./database.js";
import type { Job } from "./job.js";
import { notify } from "./notifications.js";

export class DamagedJob extends QueensideError {
  constructor(
    override readonly jobId: string,
    fault: string,
    options?: ErrorOptions,
  ) {
    const message =
      `The stored boards of job ${jobId} are damaged: ${fault}. ` +
      "The job is being solved again. Ask again when it ends.";
    super("INTERNAL_SERVER_ERROR", message, undefined, options);
  }
}

/** A job as it was when the damage was seen. If it has been repaired since, that is old news. */
export type DamageSighting = Pick<Job, "id" | "repairs">;

/** Returns the error for the reader, also if the database takes no writes just now. */
export async function markDamaged(
  database: Database,
  { id, repairs }: DamageSighting,
  fault: string,
): Promise<DamagedJob> {
  try {
    await database.transaction(async (client) => {
      const { count } = await client.job.updateMany({
        where: { id, repairs, isDamaged: false },
        data: { isDamaged: true, revision: { increment: 1 } },
      });
      if (count > 0) await notify(client, "deleted", id);
    });
    return new DamagedJob(id, fault);
  } catch (cause) {
    return new DamagedJob(id, fault, { cause });
  }
}
