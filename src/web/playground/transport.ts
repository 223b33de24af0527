// Queries and mutations go over HTTP, and subscriptions over a WebSocket. A failure of either is
// shown as a result with an error, in words.

import { type FormattedExecutionResult, getOperationAST, OperationTypeNode, parse } from "graphql";
import { CloseCode, createClient } from "graphql-ws";

export type Result = FormattedExecutionResult;

export interface Operation {
  query: string;
  variables?: Record<string, unknown>;
  operationName?: string | null;
}

/** The page's own address, wherever a proxy serves it. */
const ENDPOINT = location.origin + location.pathname.replace(/\/$/, "");
const RETRY_MS = 1000;

export const failure = (message: string): Result => ({ errors: [{ message }] });

export async function post(operation: Operation, headers: HeadersInit = {}): Promise<Result> {
  try {
    const allHeaders = new Headers(headers);
    allHeaders.set("Content-Type", "application/json");
    const body = JSON.stringify(operation);
    const response = await fetch(ENDPOINT, { method: "POST", headers: allHeaders, body });
    if (response.headers.get("Content-Type")?.includes("json")) {
      return (await response.json()) as Result;
    }
    return failure(`The server did not answer (HTTP ${response.status}). Try again.`);
  } catch (error) {
    const cause = (error as Error).message;
    return failure(`The request failed (${cause}). Check that the server runs, and try again.`);
  }
}

/** Resolves when the subscription ends. It outlasts an outage, by subscribing again. */
function subscribe(operation: Operation, { headers, signal, show }: Sending): Promise<void> {
  const client = createClient({
    url: ENDPOINT.replace("http", "ws"),
    connectionParams: () => Object.fromEntries(new Headers(headers)),
    // A connection that broke in silence shows only when something is sent on it.
    keepAlive: 10_000,
    retryAttempts: Infinity,
    shouldRetry(event) {
      const { code, reason } = event as Partial<CloseEvent>;
      if (code === CloseCode.Forbidden || event instanceof Error) return false;
      show(failure(`${reason || "The server cannot be reached."} Trying to connect again…`));
      return true;
    },
    retryWait: () => new Promise((resolve) => setTimeout(resolve, RETRY_MS * (1 + Math.random()))),
    on: {
      connected(_socket, _payload, wasRetry) {
        if (wasRetry) show({ extensions: { note: "Connected again, and waiting for an event." } });
      },
    },
  });
  return new Promise((resolve) => {
    const unsubscribe = client.subscribe(operation, {
      next: (result) => show(result as Result),
      complete: resolve,
      error(error) {
        const { reason, message } = error as Partial<CloseEvent & Error>;
        const cause = reason || message || "The server closed the connection.";
        show(Array.isArray(error) ? { errors: error } : failure(cause));
        resolve();
      },
    });
    signal.addEventListener("abort", unsubscribe);
  });
}

export interface Sending {
  headers?: HeadersInit;
  /** Ends a subscription. */
  signal: AbortSignal;
  show: (result: Result) => void;
}

/** Null for a text that does not parse, which the server will explain. */
function definitionOf({ query, operationName }: Operation): ReturnType<typeof getOperationAST> {
  try {
    const document = parse(query);
    // For a moment after a change of tab, GraphiQL still names the last tab's operation.
    return getOperationAST(document, operationName) ?? getOperationAST(document);
  } catch {
    return null;
  }
}

/** Shows each of an operation's results, and resolves after the last. */
export async function send(operation: Operation, sending: Sending): Promise<void> {
  const definition = definitionOf(operation);
  const named = { ...operation, operationName: definition?.name?.value };
  if (definition?.operation === OperationTypeNode.SUBSCRIPTION) return subscribe(named, sending);
  sending.show(await post(named, sending.headers));
}
