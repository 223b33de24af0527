// Errors are told apart by their codes, never by their words.

import {
  CombinedGraphQLErrors,
  type ErrorLike,
  ServerError,
  ServerParseError,
} from "@apollo/client";
import type { FormattedExecutionResult, GraphQLFormattedError } from "graphql";
import type { ErrorCode } from "../../engine/queens/errors.js";

/** A refusal before the operation runs, as of a wrong token, has its errors in an HTTP error. */
function refusalIn(error: ErrorLike | undefined): GraphQLFormattedError | undefined {
  if (CombinedGraphQLErrors.is(error)) return error.errors[0];
  if (!ServerError.is(error)) return undefined;
  try {
    // A proxy's own error may be anything, and has no code.
    const { errors } = JSON.parse(error.bodyText) as FormattedExecutionResult;
    return errors?.find(({ extensions }) => extensions?.code);
  } catch {
    return undefined;
  }
}

export function codeOf(error: ErrorLike | undefined): ErrorCode | undefined {
  return refusalIn(error)?.extensions?.code as ErrorCode | undefined;
}

/** `fetch` failed, a proxy answered for a server that is not there, or the database is down. */
export function isOutage(error: ErrorLike): boolean {
  if (error instanceof TypeError || codeOf(error) === "UNAVAILABLE") return true;
  return ServerError.is(error) && [502, 503, 504].includes(error.statusCode);
}

export function isTokenRefusal(error: ErrorLike): boolean {
  const reason = refusalIn(error)?.extensions?.reason;
  return reason === "TOKEN_INVALID" || reason === "TOKEN_EXPIRED";
}

export function messageOf(error: ErrorLike): string {
  if (isTokenRefusal(error)) return "This needs a token that the server accepts, or none.";
  const refusal = refusalIn(error);
  if (!refusal && (ServerError.is(error) || ServerParseError.is(error))) {
    return `The server gave no usable answer (HTTP ${error.statusCode}). Try again in a moment.`;
  }
  return (refusal ?? error).message;
}
