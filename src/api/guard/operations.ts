import {
  type DocumentNode,
  type FragmentDefinitionNode,
  getOperationAST,
  getVariableValues,
  GraphQLError,
  type GraphQLSchema,
  Kind,
  type OperationTypeNode,
  parse,
  validate,
} from "graphql";
import { LRUCache } from "lru-cache";
import { overLimit, QueensideError, quote } from "../../queens/errors.js";
import { withCommas } from "../../queens/wording.js";
import type { Context, Services } from "../context.js";
import { asGraphQLError } from "../errors.js";
import type { AccessControl } from "./access-control.js";
import type { Caller } from "./caller.js";
import { CostTracker } from "./cost-tracker.js";
import { costOfOperation } from "./cost.js";
import { LIMITS } from "./limits.js";
import { checkListLengths, checkShape } from "./shape.js";

export interface OperationRequest {
  query: string;
  variables?: Record<string, unknown> | null;
  operationName?: string | null;
}

/** Arguments for `execute` or `subscribe`. */
export interface AdmittedOperation {
  type: OperationTypeNode;
  schema: GraphQLSchema;
  document: DocumentNode;
  variableValues: OperationRequest["variables"];
  operationName: OperationRequest["operationName"];
  contextValue: Context;
}

export type Admission = AdmittedOperation | { errors: readonly GraphQLError[] };

const MAX_ERRORS = 20;

class Rejection extends Error {
  readonly errors: readonly GraphQLError[];

  constructor(code: string, errors: readonly GraphQLError[]) {
    super(code);
    for (const { extensions } of errors) extensions.code ??= code;
    this.errors = errors;
  }
}

/** Every operation passes through here before it runs, whichever transport brought it. */
export class OperationGuard {
  readonly #validDocuments = new LRUCache<string, DocumentNode>({
    maxSize: 2 ** 19,
    sizeCalculation: (_, query) => query.length,
  });

  constructor(
    private readonly schema: GraphQLSchema,
    private readonly services: Services,
    private readonly access: AccessControl,
  ) {}

  async admit(request: OperationRequest, caller: Caller): Promise<Admission> {
    try {
      const { cost, ...operation } = this.#examine(request);
      const { services, access } = this;
      const costTracker = new CostTracker(operation.type, cost, (count) =>
        access.countRequests(caller, count),
      );
      await costTracker.start();
      return { ...operation, contextValue: { ...services, caller, access, costTracker } };
    } catch (error) {
      return { errors: error instanceof Rejection ? error.errors : [asGraphQLError(error)] };
    }
  }

  #examine(request: OperationRequest): Omit<AdmittedOperation, "contextValue"> & { cost: number } {
    const { schema } = this;
    const { query, variables } = request;
    const operationName = request.operationName || null;
    const document = this.#validDocuments.get(query) ?? this.#parseAndValidate(query);
    const operation = getOperationAST(document, operationName);
    if (!operation) {
      const message = operationName
        ? `There is no operation named ${quote(operationName)}.`
        : "The document has several operations. Choose one with operationName.";
      throw new QueensideError("BAD_USER_INPUT", message);
    }

    checkListLengths(variables);
    const definitions = operation.variableDefinitions ?? [];
    const values = getVariableValues(schema, definitions, variables ?? {}, {
      maxErrors: MAX_ERRORS,
    });
    if (values.errors) throw new Rejection("BAD_USER_INPUT", values.errors);

    const fragments = Object.fromEntries(
      document.definitions
        .filter((node): node is FragmentDefinitionNode => node.kind === Kind.FRAGMENT_DEFINITION)
        .map((node) => [node.name.value, node]),
    );
    const cost = costOfOperation({ schema, operation, fragments, variableValues: values.coerced });
    const type = operation.operation;
    return { type, schema, document, variableValues: variables, operationName, cost };
  }

  #parseAndValidate(query: string): DocumentNode {
    const document = parseWithinLimits(query);
    checkShape(document);
    const errors = validate(this.schema, document, undefined, { maxErrors: MAX_ERRORS });
    if (errors.length > 0) throw new Rejection("GRAPHQL_VALIDATION_FAILED", errors);
    this.#validDocuments.set(query, document);
    return document;
  }
}

function parseWithinLimits(query: string): DocumentNode {
  const tooLarge = (limit: number, what: string): QueensideError =>
    overLimit(
      `The operation passes the limit of ${withCommas(limit)} ${what}. Send large values as variables.`,
    );
  if (query.length > LIMITS.queryLength) throw tooLarge(LIMITS.queryLength, "characters");
  try {
    return parse(query, { maxTokens: LIMITS.tokens });
  } catch (error) {
    // The parser recurses, so nesting far past the limit overflows the stack.
    if (!(error instanceof GraphQLError)) throw tooLarge(LIMITS.depth, "levels of depth");
    if (error.message.endsWith("Parsing aborted.")) throw tooLarge(LIMITS.tokens, "tokens");
    throw new Rejection("GRAPHQL_PARSE_FAILED", [error]);
  }
}
