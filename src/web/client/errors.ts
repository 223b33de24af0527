import { CombinedGraphQLErrors, type ErrorLike, ServerError } from "@apollo/client";
import type { FormattedExecutionResult, GraphQLFormattedError } from "graphql";
import type { ErrorCode } from "../../queens/errors.js";

/** `fetch` failed, or a proxy answered for a server that is not there. */
export function isOutage(error: ErrorLike): boolean {
  return ServerError.is(error) ? [502, 503].includes(error.statusCode) : error instanceof TypeError;
}

/** A refusal before the operation runs, as of a wrong token, has its errors in an HTTP error. */
function refusalIn(error: ErrorLike | undefined): GraphQLFormattedError | undefined {
  if (CombinedGraphQLErrors.is(error)) return error.errors[0];
  if (ServerError.is(error) && error.response.headers.get("content-type")?.includes("json")) {
    return (JSON.parse(error.bodyText) as FormattedExecutionResult).errors?.[0];
  }
  return undefined;
}

export function codeOf(error: ErrorLike | undefined): ErrorCode | undefined {
  return refusalIn(error)?.extensions?.code as ErrorCode | undefined;
}

export function messageOf(error: ErrorLike): string {
  if (isOutage(error)) return "The server did not answer. Try again.";
  const message = refusalIn(error)?.message ?? error.message;
  const isWrongToken = codeOf(error) === "FORBIDDEN" && message.includes("token is wrong");
  return isWrongToken ? "The server refused your token. Change or clear it under Token." : message;
}
