// How a request that is refused outside GraphQL's execution is answered: always as JSON.

import type { ErrorRequestHandler } from "express";
import { withCommas } from "../../queens/counts.js";
import { type ErrorCode, Refusal } from "../../queens/refusal.js";
import type { ErrorPresenter } from "../errors.js";
import { RateRefusal } from "../guard/gate.js";
import { LIMITS } from "../guard/limits.js";

const STATUS: Record<ErrorCode, number> = {
  BAD_USER_INPUT: 400,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  NOT_SOLVED: 409,
  LIMIT_EXCEEDED: 429,
  RATE_LIMITED: 429,
  INTERNAL_SERVER_ERROR: 500,
  UNAVAILABLE: 503,
  TIMED_OUT: 504,
};

export const TOO_LARGE = `The message passes the limit of ${withCommas(LIMITS.messageBytes)} bytes.`;

/** A refusal whose status is not the usual one for its code. */
export class HttpRefusal extends Refusal {
  constructor(
    readonly status: number,
    code: ErrorCode,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(code, message);
  }
}

export function statusOf(error: unknown): number {
  if (error instanceof HttpRefusal) return error.status;
  return error instanceof Refusal ? STATUS[error.code] : 500;
}

/** Express and its body parser mark what the client got wrong with a status. */
function fromExpress(error: unknown): unknown {
  const { status = 500, type, message } = error as Error & { status?: number; type?: string };
  if (error instanceof Refusal || status >= 500) return error;
  if (status === 413) return new HttpRefusal(status, "LIMIT_EXCEEDED", TOO_LARGE);
  const lead = type === "entity.parse.failed" ? "The body is not valid JSON: " : "";
  return new HttpRefusal(status, "BAD_USER_INPUT", lead + message);
}

export function answerRefusals(errors: ErrorPresenter): ErrorRequestHandler {
  // eslint-disable-next-line @typescript-eslint/no-unused-vars -- Express counts the parameters.
  return (thrown, _request, response, _next) => {
    const error = fromExpress(thrown);
    const presented = errors.present(error);
    // Cutting the connection is the only way left to show that the reply is not whole.
    if (response.headersSent) return void response.destroy();
    if (error instanceof HttpRefusal) response.set(error.headers);
    if (error instanceof RateRefusal) response.set("Retry-After", String(error.retrySeconds));
    response.status(statusOf(error)).json({ errors: [presented] });
  };
}
