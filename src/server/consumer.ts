import { startHeartbeat } from "../service/jobs/heartbeat.js";
import { registerShardMetrics } from "../service/jobs/metrics.js";
import { ShardLeases } from "../service/jobs/shard-leases.js";
import { ShardProcessor } from "../service/jobs/shard-processor.js";
import { ShardThreads } from "../service/jobs/shard-threads.js";
import type { Ticket } from "../service/queue/tickets.js";
import { untraced } from "../service/tracing/spans.js";
import type { Backend } from "./backend.js";
import { warnSparingly } from "./log.js";
import type { Memory } from "./memory.js";
import { quotasOf } from "./policy.js";
import type { Runtime } from "./runtime.js";

/** A commit takes at most about a quarter of a search's time. More would crowd the connections. */
const commitsAtOnceFor = (threads: number): number => Math.min(Math.ceil(threads / 4), 4);

/** Takes tickets from the queue and solves them, for as long as the process lives. */
export async function startConsumer(
  runtime: Runtime,
  backend: Backend,
  memory: Memory,
): Promise<void> {
  const { settings, log, lifecycle } = runtime;
  const { database, queue, dispatcher, registry, health } = backend;
  const { solverThreads, tableMb, totalMb } = memory;
  if (solverThreads < settings.QUEENSIDE_THREADS) {
    log.info(
      `${totalMb} MB of memory has room for ${solverThreads} of ${settings.QUEENSIDE_THREADS} solver threads`,
    );
  }
  const threads = new ShardThreads(solverThreads, tableMb, health.onThreadError);
  lifecycle.onStop(() => threads.close());
  health.watchPool(threads);
  await health.proveThreads();

  const commitsAtOnce = commitsAtOnceFor(solverThreads);
  const processor = new ShardProcessor({
    database,
    leases: new ShardLeases(database, warnSparingly(log, "Leases on shards cannot be renewed")),
    threads,
    memory,
    commitsAtOnce,
    quotas: quotasOf(settings),
    maxAttempts: settings.QUEENSIDE_MAX_ATTEMPTS,
    metrics: registerShardMetrics(registry),
    log,
  });
  // Started first, so that a stop begins by taking no more tickets.
  const onSilence = warnSparingly(log, "This worker cannot record its heartbeat");
  lifecycle.onStop(await startHeartbeat(database, { threads: solverThreads, tableMb }, onSilence));

  const onError = warnSparingly(log, "A ticket was dropped, and will be sent again");
  const run = (ticket: Ticket, waitedMs: number): Promise<void> =>
    processor
      .run(ticket, waitedMs)
      .catch(onError)
      .finally(() => dispatcher.refill());
  // With more tickets than threads, commits overlap the next shards' searches.
  const stop = await untraced(() => queue.consume(solverThreads + commitsAtOnce, run));
  lifecycle.onStop(() => processor.abandon());
  lifecycle.onStop(stop);
  dispatcher.sweep();
}
