// Only OpenTelemetry's API is used. Unless the operator has loaded an SDK, it records nothing.

import {
  context,
  createContextKey,
  ROOT_CONTEXT,
  type Span,
  type SpanOptions,
  SpanStatusCode,
  trace,
} from "@opentelemetry/api";
import { causeOf } from "../../engine/queens/errors.js";

export const tracer = trace.getTracer("queenside");

/** The key that `suppressTracing` of @opentelemetry/core sets. Equal names give equal keys. */
const SUPPRESS_TRACING = createContextKey("OpenTelemetry SDK Context Key SUPPRESS_TRACING");
const UNTRACED = ROOT_CONTEXT.setValue(SUPPRESS_TRACING, true);

/**
 * For work in the background. Instrumented drivers would make a trace of each of its queries, or
 * add them without end to the trace of the request that happened to wake it.
 */
export function untraced<Result>(work: () => Result): Result {
  return context.with(UNTRACED, work);
}

/** One of a few values, as OpenTelemetry asks: the error's code, or else its class. */
function errorType(error: unknown): string {
  if (!(error instanceof Error)) return "_OTHER";
  return "code" in error && typeof error.code === "string" ? error.code : error.name;
}

export function markFailed(span: Span, error: unknown): void {
  span.setAttribute("error.type", errorType(error));
  span.setStatus({ code: SpanStatusCode.ERROR, message: causeOf(error) });
}

/** Runs `work` in a span of its own. */
export function inSpan<Result>(
  name: string,
  options: SpanOptions,
  work: (span: Span) => Promise<Result>,
): Promise<Result> {
  return tracer.startActiveSpan(name, options, async (span) => {
    try {
      return await work(span);
    } catch (error) {
      markFailed(span, error);
      throw error;
    } finally {
      span.end();
    }
  });
}
