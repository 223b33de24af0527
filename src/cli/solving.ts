import { registerShardMetrics } from "../jobs/metrics.js";
import { ShardRunner } from "../jobs/shard-runner.js";
import { ShardThreads } from "../jobs/shard-threads.js";
import type { Backend, Runtime } from "./backend.js";
import { warnSparingly } from "./log.js";
import { quotasOf } from "./policy.js";

/** Takes tickets from the queue and solves them, for as long as the process lives. */
export async function startSolving(runtime: Runtime, backend: Backend): Promise<void> {
  const { settings, log, lifetime } = runtime;
  const { database, queue, dispatcher, registry } = backend;
  const threads = new ShardThreads(settings.QUEENSIDE_THREADS);
  lifetime.onStop(() => threads.close());

  const runner = new ShardRunner({
    database,
    dispatcher,
    threads,
    quotas: quotasOf(settings),
    maxAttempts: settings.QUEENSIDE_MAX_ATTEMPTS,
    metrics: registerShardMetrics(registry),
    log,
  });
  const onError = warnSparingly(log, "A ticket was dropped, and will be sent again");
  // With one ticket more than threads, a commit overlaps the next shard's search.
  const stop = await queue.consume(settings.QUEENSIDE_THREADS + 1, (ticket, waitedMs) =>
    runner.run(ticket, waitedMs).catch(onError),
  );
  lifetime.onStop(() => runner.abandon());
  lifetime.onStop(stop);
  dispatcher.sweep();
}
