// A shard's spans are made once it is over, from the times of its steps. Only then is it known
// whether the shard ended its job, which earns it a place in the trace however many came before.

import { SpanKind, trace } from "@opentelemetry/api";
import type { JobStatus } from "../store/job.js";
import type { StartedShard } from "../store/shards.js";
import { markFailed, tracer } from "../tracing/spans.js";
import { restoreTraceContext } from "../tracing/trace-context.js";

/** A shard that starts after so many of its run's commits has no spans, unless it ends the job. */
export const TRACED_SHARDS = 100;

type Step = "wait" | "solve" | "commit";

export class ShardTrace {
  /** Each step lasts until the next begins. Times are by `performance.now()`. */
  readonly #steps: { name: Step; since: number }[];
  error: unknown;
  /** Set if the shard ended its job. */
  finalStatus?: JobStatus;

  constructor(waitedMs: number) {
    this.#steps = [{ name: "wait", since: performance.now() - waitedMs }];
  }

  begin(name: Step): void {
    this.#steps.push({ name, since: performance.now() });
  }

  record({ job, shard, attempts }: StartedShard): void {
    if (!job.traceContext || (job.changesInRun >= TRACED_SHARDS && !this.finalStatus)) return;
    const now = performance.now();
    const toEpoch = Date.now() - now;
    const times = [...this.#steps.map(({ since }) => since), now].map((time) => time + toEpoch);
    const attributes = {
      "queenside.job.id": job.id,
      "queenside.job.status": this.finalStatus,
      "queenside.shard.start": Buffer.from(shard.start).toString("hex"),
      "queenside.shard.attempt": attempts,
    };
    const accept = restoreTraceContext(job.traceContext);
    const options = { kind: SpanKind.CONSUMER, attributes, startTime: times[0] };
    const span = tracer.startSpan("queenside.shard", options, accept);
    const parent = trace.setSpan(accept, span);
    this.#steps.forEach(({ name }, i) =>
      tracer.startSpan(`queenside.${name}`, { startTime: times[i] }, parent).end(times[i + 1]),
    );
    if (this.error) markFailed(span, this.error);
    span.end(times.at(-1));
  }
}
