import { startHeartbeat } from "../service/jobs/heartbeat.js";
import { registerShardMetrics } from "../service/jobs/metrics.js";
import { ShardLeases } from "../service/jobs/shard-leases.js";
import { ShardProcessor } from "../service/jobs/shard-processor.js";
import { ShardThreads } from "../service/jobs/shard-threads.js";
import type { Ticket } from "../service/queue/tickets.js";
import { untraced } from "../service/tracing/spans.js";
import type { Backend } from "./backend.js";
import { warnSparingly } from "./log.js";
import { quotasOf } from "./policy.js";
import type { Runtime } from "./runtime.js";

/** A commit takes at most about a quarter of a search's time. More would crowd the connections. */
const commitsAtOnceFor = (threads: number): number => Math.min(Math.ceil(threads / 4), 4);

/** Takes tickets from the queue and solves them, for as long as the process lives. */
export async function startConsumer(runtime: Runtime, backend: Backend): Promise<void> {
  const { settings, log, lifecycle } = runtime;
  const { database, queue, dispatcher, registry, health } = backend;
  const threads = new ShardThreads(settings.QUEENSIDE_THREADS, health.onThreadError);
  lifecycle.onStop(() => threads.close());
  health.watchPool(threads);
  await health.proveThreads();

  const commitsAtOnce = commitsAtOnceFor(settings.QUEENSIDE_THREADS);
  const processor = new ShardProcessor({
    database,
    leases: new ShardLeases(database, warnSparingly(log, "Leases on shards cannot be renewed")),
    threads,
    commitsAtOnce,
    quotas: quotasOf(settings),
    maxAttempts: settings.QUEENSIDE_MAX_ATTEMPTS,
    metrics: registerShardMetrics(registry),
    log,
  });
  // Started first, so that a stop begins by taking no more tickets.
  const onSilence = warnSparingly(log, "This worker cannot record its heartbeat");
  lifecycle.onStop(await startHeartbeat(database, settings.QUEENSIDE_THREADS, onSilence));

  const onError = warnSparingly(log, "A ticket was dropped, and will be sent again");
  const run = (ticket: Ticket, waitedMs: number): Promise<void> =>
    processor
      .run(ticket, waitedMs)
      .catch(onError)
      .finally(() => dispatcher.refill());
  // With more tickets than threads, commits overlap the next shards' searches.
  const stop = await untraced(() => queue.consume(settings.QUEENSIDE_THREADS + commitsAtOnce, run));
  lifecycle.onStop(() => processor.abandon());
  lifecycle.onStop(stop);
  dispatcher.sweep();
}
