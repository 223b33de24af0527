export const ERROR_CODES = {
  BAD_USER_INPUT: "An argument makes no sense.",
  LIMIT_EXCEEDED: "The request passes a limit, which the message names.",
  NOT_FOUND: "There is no such job.",
  NOT_SOLVED: "The answer needs a job that has not been run, or has not come that far.",
  FORBIDDEN: "The caller may not do this.",
  RATE_LIMITED: "The caller has sent too much, and must wait.",
  TIMED_OUT: "The work passed the deadline for one request.",
  UNAVAILABLE: "Something that the server needs is down. Try again.",
  INTERNAL_SERVER_ERROR: "A fault in the server. The message has an id that is also in its log.",
};

export type ErrorCode = keyof typeof ERROR_CODES;

/** Tells apart the causes of one code, where a client acts on the difference. */
export type ErrorReason = "TOKEN_EXPIRED" | "TOKEN_INVALID" | "NEEDS_ADMIN_TOKEN";

/** An error that the caller can act on, and may read. Any other is a bug or an outage. */
export class QueensideError extends Error {
  override name = "QueensideError";
  declare readonly reason?: ErrorReason;
  /** How long to wait before trying again, where that is known. */
  declare readonly retrySeconds?: number;
  /** The job that will answer what could not be answered now. */
  declare readonly jobId?: string;

  constructor(
    readonly code: ErrorCode,
    message: string,
    /** The path to the input at fault. */
    readonly field?: readonly string[],
    options?: ErrorOptions & { reason?: ErrorReason; retrySeconds?: number; jobId?: string },
  ) {
    super(message, options);
    if (options?.reason) this.reason = options.reason;
    if (options?.retrySeconds) this.retrySeconds = options.retrySeconds;
    if (options?.jobId) this.jobId = options.jobId;
  }
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is QueensideError {
  return error instanceof QueensideError && codes.includes(error.code);
}

export function badInput(message: string, ...field: string[]): QueensideError {
  return new QueensideError("BAD_USER_INPUT", message, field);
}

export function overLimit(message: string, ...field: string[]): QueensideError {
  return new QueensideError("LIMIT_EXCEEDED", message, field.length > 0 ? field : undefined);
}

/** A user's text as it may stand in a message: short, on one line, and plainly quoted. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

/** An error in words, whatever was thrown. */
export function causeOf(error: unknown): string {
  // A refused connection to a name with several addresses has no message of its own.
  if (error instanceof AggregateError && !error.message) return causeOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
