import { trace } from "@opentelemetry/api";
import type { Problem } from "../../engine/queens/problem.js";
import type { Job } from "../store/job.js";
import { inSpan } from "../tracing/spans.js";
import { restoreTraceContext } from "../tracing/trace-context.js";

/** A job that `accept` starts stores this span as the parent of its shards and its webhook. */
export function traceAccept(problem: Problem, accept: () => Promise<Job>): Promise<Job> {
  const attributes = { "queenside.problem.n": problem.n };
  return inSpan("queenside.accept", { attributes }, async (span) => {
    const job = await accept();
    span.setAttributes({
      "queenside.job.id": job.id,
      "queenside.job.kind": job.kind,
      "queenside.job.status": job.status,
    });
    const starter = job.traceContext && trace.getSpanContext(restoreTraceContext(job.traceContext));
    if (starter && starter.spanId !== span.spanContext().spanId) span.addLink({ context: starter });
    return job;
  });
}
