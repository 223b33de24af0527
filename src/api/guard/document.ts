// The limits on an operation's text, as Apollo Server's options and validation rule.

import { GraphQLError, type ValidationRule } from "graphql";
import { overLimit, type QueensideError } from "../../engine/queens/errors.js";
import { withCommas } from "../../engine/queens/wording.js";
import { asGraphQLError, causeOfGraphQLError } from "../errors.js";
import { LIMITS } from "./limits.js";
import { checkShape } from "./shape.js";

export const MAX_ERRORS = 20;

function tooLarge(limit: number, what: string): QueensideError {
  return overLimit(
    `The operation passes the limit of ${withCommas(limit)} ${what}. Send large values as variables.`,
  );
}

/** Comes before parsing, which for megabytes of text takes far longer than reading them. */
export function limitOfLength(query: string): QueensideError | null {
  return query.length > LIMITS.queryLength ? tooLarge(LIMITS.queryLength, "characters") : null;
}

/** Refuses a document that is too deep or too wide. */
export const documentLimitsRule: ValidationRule = (context) => ({
  Document(document) {
    try {
      checkShape(document);
      return undefined;
    } catch (error) {
      context.reportError(asGraphQLError(error));
      // The other rules, whose work can grow much faster than the document, get an empty one.
      return { ...document, definitions: [] };
    }
  },
});

/** The limit that made the parser give up, or null if it met an ordinary syntax error. */
export function limitOfParseError(error: unknown): QueensideError | null {
  const cause = causeOfGraphQLError(error);
  // The parser recurses, so nesting far past the limit overflows the stack.
  if (!(cause instanceof GraphQLError)) return tooLarge(LIMITS.depth, "levels of depth");
  return cause.message.endsWith("Parsing aborted.") ? tooLarge(LIMITS.tokens, "tokens") : null;
}
