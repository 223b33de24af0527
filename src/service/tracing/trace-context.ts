// A trace crosses processes in the job's row, and not in its tickets: any process may make those.

import { type Context, context, propagation, ROOT_CONTEXT, trace } from "@opentelemetry/api";

/** The headers, such as `traceparent`, that continue the active span. None without an SDK. */
export function traceHeaders(): Record<string, string> {
  const headers = {};
  const span = trace.getActiveSpan();
  // The span alone: baggage is the caller's own data, of any size.
  if (span) propagation.inject(trace.setSpan(ROOT_CONTEXT, span), headers);
  return headers;
}

/** The active span as text to store, or null if there is none. */
export function saveTraceContext(): string | null {
  const headers = traceHeaders();
  return Object.keys(headers).length > 0 ? JSON.stringify(headers) : null;
}

export function restoreTraceContext(saved: string): Context {
  return propagation.extract(ROOT_CONTEXT, JSON.parse(saved));
}

/** Runs `work` below the saved span, if there is one. */
export function continueTrace<Result>(saved: string | null, work: () => Result): Result {
  return saved ? context.with(restoreTraceContext(saved), work) : work();
}
