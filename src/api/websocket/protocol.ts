// The graphql-ws protocol. The library keeps the state of each socket, and the front runs its operations.

import {
  type ExecutionArgs,
  type ExecutionResult,
  type GraphQLFormattedError,
  parse,
} from "graphql";
import type { ServerOptions } from "graphql-ws";
import { overLimit } from "../../engine/queens/errors.js";
import { type Connection, createEnding } from "../connection.js";
import type { ErrorPresenter } from "../errors.js";
import type { Front } from "../front.js";
import { tokenIn } from "../guard/access-control.js";
import { LIMITS } from "../guard/limits.js";
import { isJsonObject, parseOperationRequest } from "../operation-request.js";
import { Scope } from "../scope.js";
import type { Socket } from "./socket.js";

export interface Session {
  socket: Socket;
  /** Replaced at `connection_init`, which may show a token. */
  connection: Connection;
  admit(token?: string): Promise<Connection>;
  /** Closes the socket with the code and reason that go with an error. */
  fail: (error: unknown) => void;
}

/** Apps put their headers among the parameters, or under `headers`, and spell them in any case. */
function tokenInParameters(parameters: Record<string, unknown> = {}): string | undefined {
  const { headers } = parameters;
  const entries = [isJsonObject(headers) ? headers : {}, parameters].flatMap(
    Object.entries<unknown>,
  );
  const given = entries.filter(([, value]) => value);
  return tokenIn(Object.fromEntries(given.map(([name, value]) => [name.toLowerCase(), value])));
}

/** Errors that a client has yet to be sent, of an operation that never ran. */
class Refusal extends Error {
  constructor(readonly errors: readonly GraphQLFormattedError[]) {
    super();
  }
}

/** graphql-ws wants a document, only to choose between `execute` and `subscribe`. */
const ANY_DOCUMENT = parse("{ __typename }");

export function protocolOptions(
  front: Front,
  errors: ErrorPresenter,
): ServerOptions<Record<string, unknown>, Session> {
  async function run(
    socket: Socket,
    id: string,
    payload: unknown,
    scope: Scope,
    running: number,
  ): Promise<void> {
    const { connection } = scope;
    await connection.rates.count(connection.caller, 1);
    if (running > LIMITS.operationsPerSocket) {
      throw overLimit(`A connection's limit is ${LIMITS.operationsPerSocket} operations at once.`);
    }
    await connection.waitToStart();
    const { result, replies } = await front.run(parseOperationRequest(payload), scope);
    if (result.errors && result.data === undefined) throw new Refusal(result.errors);
    // graphql-ws cannot send finished JSON, so it is left only the messages that end an operation.
    const start = `{"id":${JSON.stringify(id)},"type":"next","payload":`;
    for await (const json of replies) {
      if (scope.signal.aborted) break;
      await socket.sendJson([start, ...json, "}"]);
    }
  }

  return {
    async onConnect({ extra: session, connectionParams }) {
      try {
        session.connection = await session.admit(tokenInParameters(connectionParams));
        await session.connection.hold();
        session.connection.onExpiry(session.fail);
        return true;
      } catch (error) {
        session.fail(error);
        return false;
      }
    },
    onSubscribe({ extra: { socket, connection }, subscriptions }, id, payload) {
      const { signal, end } = createEnding();
      const scope = new Scope(connection, signal);
      const running = run(socket, id, payload, scope, Object.keys(subscriptions).length);
      // The client may leave before graphql-ws has asked for a result.
      running.catch(() => {});
      const results: AsyncIterableIterator<ExecutionResult> = {
        async next() {
          await running.catch((error: Error) => signal.aborted || Promise.reject(error));
          return { done: true, value: undefined };
        },
        return: () => (end(), Promise.resolve({ done: true, value: undefined })),
        [Symbol.asyncIterator]: () => results,
      };
      return { document: ANY_DOCUMENT, contextValue: results } as ExecutionArgs;
    },
    execute: ({ contextValue }) => contextValue as AsyncIterable<ExecutionResult>,
    onError: (_context, _id, _payload, [error]) =>
      error.originalError instanceof Refusal
        ? error.originalError.errors
        : [errors.presentRefusal(error)],
  };
}
