// The limits on an operation's text. Apollo Server takes them as its options and its validation
// rule, and `DocumentCache` applies the same ones for the transports that Apollo does not serve.

import {
  type DocumentNode,
  GraphQLError,
  type GraphQLSchema,
  parse,
  specifiedRules,
  validate,
  type ValidationRule,
} from "graphql";
import { LRUCache } from "lru-cache";
import { overLimit, type QueensideError } from "../../queens/errors.js";
import { withCommas } from "../../queens/wording.js";
import { asGraphQLError, causeOfGraphQLError, InvalidOperation } from "../errors.js";
import { LIMITS } from "./limits.js";
import { checkShape } from "./shape.js";

export const MAX_ERRORS = 20;
export const PARSE_OPTIONS = { maxTokens: LIMITS.tokens };

const lengthOf = ({ loc }: DocumentNode): number => loc?.source.body.length ?? 0;

/** For a cache of valid documents, whose size in memory follows the length of their text. */
export const DOCUMENT_CACHE_OPTIONS = { maxSize: 2 ** 19, sizeCalculation: lengthOf };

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

/** Parses and validates operations, and remembers the valid ones. */
export class DocumentCache {
  readonly #valid = new LRUCache<string, DocumentNode>(DOCUMENT_CACHE_OPTIONS);

  constructor(private readonly schema: GraphQLSchema) {}

  get(query: string): DocumentNode {
    return this.#valid.get(query) ?? this.#validate(query);
  }

  #validate(query: string): DocumentNode {
    const document = parseWithinLimits(query);
    const rules = [...specifiedRules, documentLimitsRule];
    const errors = validate(this.schema, document, rules, { maxErrors: MAX_ERRORS });
    if (errors.length > 0) throw new InvalidOperation("GRAPHQL_VALIDATION_FAILED", errors);
    this.#valid.set(query, document);
    return document;
  }
}

function parseWithinLimits(query: string): DocumentNode {
  const refusal = limitOfLength(query);
  if (refusal) throw refusal;
  try {
    return parse(query, PARSE_OPTIONS);
  } catch (error) {
    throw (
      limitOfParseError(error) ??
      new InvalidOperation("GRAPHQL_PARSE_FAILED", [asGraphQLError(error)])
    );
  }
}
