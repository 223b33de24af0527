import type { Counter, Histogram, Registry } from "prom-client";
import { counter, secondsHistogram } from "../tracing/metrics.js";

export interface ShardMetrics {
  shards: Counter<"result">;
  boards: Counter;
  queueWait: Histogram;
  solveTime: Histogram;
  commitTime: Histogram;
}

export function registerShardMetrics(registry: Registry): ShardMetrics {
  const shardsHelp = "Shards run by this process, by result: committed, discarded or failed.";
  const boardsHelp = "Boards that this process has stored or indexed.";
  return {
    shards: counter(registry, "queenside_shards_total", shardsHelp, "result"),
    boards: counter(registry, "queenside_boards_total", boardsHelp),
    queueWait: secondsHistogram(registry, "queue_wait", "Time that a ticket spent in the queue."),
    solveTime: secondsHistogram(registry, "shard_solve", "Time to solve a shard."),
    commitTime: secondsHistogram(registry, "shard_commit", "Time to commit a shard."),
  };
}
