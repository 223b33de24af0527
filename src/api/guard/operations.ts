import {
  type DocumentNode,
  type FragmentDefinitionNode,
  getOperationAST,
  getVariableValues,
  type GraphQLError,
  type GraphQLSchema,
  Kind,
  type OperationTypeNode,
} from "graphql";
import { QueensideError, quote } from "../../queens/errors.js";
import type { Context, Services } from "../context.js";
import { errorsIn, InvalidOperation } from "../errors.js";
import type { AccessControl } from "./access-control.js";
import type { Caller } from "./caller.js";
import { CostTracker, createReplyRoom } from "./cost-tracker.js";
import { costOfOperation } from "./cost.js";
import { DocumentCache, MAX_ERRORS } from "./document.js";
import { checkListLengths, dropTypenames } from "./shape.js";
import { memoryClaimantOf, shareServices } from "./shares.js";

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

/** Every operation passes through `charge` before it runs, whichever transport brought it. */
export class OperationGuard {
  readonly #documents: DocumentCache;
  readonly #replyRoom = createReplyRoom();
  readonly #servicesFor: (caller: Caller) => Services;

  constructor(
    private readonly schema: GraphQLSchema,
    services: Services,
    private readonly access: AccessControl,
  ) {
    this.#documents = new DocumentCache(schema);
    this.#servicesFor = shareServices(services);
  }

  createContext(caller: Caller): Context {
    const { access } = this;
    const countRequests = (count: number): Promise<void> => access.countRequests(caller, count);
    const costTracker = new CostTracker(countRequests, this.#replyRoom, memoryClaimantOf(caller));
    return Object.assign(this.#servicesFor(caller), { caller, access, costTracker });
  }

  /** Checks a valid document's variables, charges its cost, and waits for its turn. Throws if it may not run. */
  async charge(
    document: DocumentNode,
    { operationName, variables }: Omit<OperationRequest, "query">,
    { costTracker }: Context,
  ): Promise<OperationTypeNode> {
    const { schema } = this;
    const operation = getOperationAST(document, operationName);
    if (!operation) {
      const message = operationName
        ? `There is no operation named ${quote(operationName)}.`
        : "The document has several operations. Choose one with operationName.";
      throw new QueensideError("BAD_USER_INPUT", message);
    }

    checkListLengths(variables);
    dropTypenames(variables);
    const definitions = operation.variableDefinitions ?? [];
    const values = getVariableValues(schema, definitions, variables ?? {}, {
      maxErrors: MAX_ERRORS,
    });
    if (values.errors) throw new InvalidOperation("BAD_USER_INPUT", values.errors);

    const fragments = Object.fromEntries(
      document.definitions
        .filter((node): node is FragmentDefinitionNode => node.kind === Kind.FRAGMENT_DEFINITION)
        .map((node) => [node.name.value, node]),
    );
    const cost = costOfOperation({ schema, operation, fragments, variableValues: values.coerced });
    await costTracker.admit(operation.operation, cost);
    return operation.operation;
  }

  /** For WebSocket and SSE: the steps that Apollo Server and its plugin take for HTTP. */
  async admit(request: OperationRequest, caller: Caller): Promise<Admission> {
    const { query, variables } = request;
    const operationName = request.operationName || null;
    try {
      const document = this.#documents.get(query);
      const contextValue = this.createContext(caller);
      const type = await this.charge(document, { variables, operationName }, contextValue);
      const { schema } = this;
      return { type, schema, document, variableValues: variables, operationName, contextValue };
    } catch (error) {
      return { errors: errorsIn(error) };
    }
  }
}
