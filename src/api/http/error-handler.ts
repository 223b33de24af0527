// How a request that is refused outside GraphQL's execution is answered: always as JSON.

import type { ErrorRequestHandler, Response } from "express";
import { type ErrorCode, QueensideError } from "../../engine/queens/errors.js";
import { withCommas } from "../../engine/queens/wording.js";
import type { ErrorPresenter } from "../errors.js";
import { LIMITS } from "../guard/limits.js";
import { LEGACY_TYPE, mediaTypeOf } from "./media-type.js";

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
export class HttpError extends QueensideError {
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
  if (error instanceof HttpError) return error.status;
  return error instanceof QueensideError ? STATUS[error.code] : 500;
}

/** Express and its body parser mark what the client got wrong with a status. */
function fromExpress(error: unknown): unknown {
  const { status = 500, message } = error as Error & { status?: number };
  if (error instanceof QueensideError || status >= 500) return error;
  if (status === 413) return new HttpError(status, "LIMIT_EXCEEDED", TOO_LARGE);
  return new HttpError(status, "BAD_USER_INPUT", message);
}

/** Sets the status and the headers that go with an error. */
export function startRefusal(response: Response, error: unknown): void {
  const { req: request } = response;
  const status = statusOf(error);
  if (error instanceof HttpError) response.set(error.headers);
  const retrySeconds = error instanceof QueensideError && error.retrySeconds;
  if (retrySeconds) response.set("Retry-After", String(retrySeconds));
  // Apollo Client takes the newer type for a result, whatever its status, and would not retry an outage.
  const type = (status === 503 && request.accepts(LEGACY_TYPE)) || mediaTypeOf(request);
  response.status(status).set("Content-Type", type || LEGACY_TYPE);
}

/** How a write fails whose reader has gone. The database's own such errors are refusals by now. */
const CLIENT_LEFT = /^(ERR_STREAM_.+|ECONNRESET|ECONNABORTED|EPIPE|ETIMEDOUT)$/;

export function errorHandler(errors: ErrorPresenter): ErrorRequestHandler {
  // eslint-disable-next-line @typescript-eslint/no-unused-vars -- Express counts the parameters.
  return (thrown: NodeJS.ErrnoException, request, response, _next) => {
    if (request.socket.destroyed && CLIENT_LEFT.test(thrown.code ?? "")) return;
    const error = fromExpress(thrown);
    const presented = errors.presentRefusal(error);
    // Cutting the connection is the only way left to show that the reply is not whole.
    if (response.headersSent) return void response.destroy();
    startRefusal(response, error);
    response.set("Cache-Control", "no-store").json({ errors: [presented] });
  };
}
