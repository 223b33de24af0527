import { Counter, exponentialBuckets, Gauge, Histogram, type Registry } from "prom-client";
import type { Database } from "../store/database.js";
import { JobStatus } from "../store/job.js";
import { totalsByStatus } from "../store/read-jobs.js";

export interface ShardMetrics {
  shards: Counter<"result">;
  boards: Counter;
  queueWait: Histogram;
  solveTime: Histogram;
  commitTime: Histogram;
}

export function secondsHistogram(registry: Registry, name: string, help: string): Histogram {
  const buckets = exponentialBuckets(0.001, 2, 15);
  return new Histogram({ name: `queenside_${name}_seconds`, help, buckets, registers: [registry] });
}

export function registerShardMetrics(registry: Registry): ShardMetrics {
  return {
    shards: new Counter({
      name: "queenside_shards_total",
      help: "Shards run by this process, by result: committed, discarded or failed.",
      labelNames: ["result"],
      registers: [registry],
    }),
    boards: new Counter({
      name: "queenside_boards_total",
      help: "Boards that this process has stored or indexed.",
      registers: [registry],
    }),
    queueWait: secondsHistogram(registry, "queue_wait", "Time that a ticket spent in the queue."),
    solveTime: secondsHistogram(registry, "shard_solve", "Time to solve a shard."),
    commitTime: secondsHistogram(registry, "shard_commit", "Time to commit a shard."),
  };
}

/** These describe the whole database, and are left out while it cannot be read. */
export function registerJobMetrics(registry: Registry, database: Database): void {
  const gauges = [
    ["jobs", "queenside_jobs", "Jobs in the database, by status."],
    ["bytes", "queenside_stored_bytes", "Bytes that jobs have stored, by status."],
  ] as const;
  for (const [total, name, help] of gauges) {
    new Gauge({
      name,
      help,
      labelNames: ["status"],
      registers: [registry],
      async collect() {
        const groups = await totalsByStatus(database).catch(() => null);
        this.reset();
        for (const status of groups ? Object.values(JobStatus) : []) {
          this.set({ status }, groups?.find((group) => group.status === status)?.[total] ?? 0);
        }
      },
    });
  }
}
