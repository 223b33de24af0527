// Queries and mutations go over HTTP, and subscriptions over a WebSocket. Both outlast an outage.

import { ApolloClient, ApolloLink, HttpLink, InMemoryCache, makeVar } from "@apollo/client";
import { SetContextLink } from "@apollo/client/link/context";
import { RetryLink } from "@apollo/client/link/retry";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { relayStylePagination } from "@apollo/client/utilities";
import { OperationTypeNode } from "graphql";
import { createClient } from "graphql-ws";
import { tap } from "rxjs";
import { isOutage } from "./errors.js";

/** Beside the page, which a proxy may serve under any path. */
const ENDPOINT = new URL("graphql", location.href).href;
const RETRY_MS = 1000;
/** The close codes of a server that is stopping, and of a connection that broke. */
const LOST = [1001, 1006];

export const isServerDown = makeVar(false);
export const token = makeVar(sessionStorage.getItem("token") ?? "");

const credentials = (): Record<string, string> =>
  token() ? { authorization: `Bearer ${token()}` } : {};

const socket = createClient({
  url: ENDPOINT.replace("http", "ws"),
  connectionParams: credentials,
  // A connection that broke in silence shows only when something is sent on it.
  keepAlive: 10_000,
  retryAttempts: Infinity,
  shouldRetry: () => true,
  retryWait: () => new Promise((resolve) => setTimeout(resolve, RETRY_MS * (1 + Math.random()))),
  on: {
    connected: () => isServerDown(false),
    closed: (event) => LOST.includes((event as CloseEvent).code) && isServerDown(true),
  },
});

const http = ApolloLink.from([
  new RetryLink({
    delay: () => RETRY_MS,
    attempts: (_count, { operationType }, error) =>
      operationType === OperationTypeNode.QUERY && isServerDown(isOutage(error)),
  }),
  new ApolloLink((operation, forward) => forward(operation).pipe(tap(() => isServerDown(false)))),
  new SetContextLink(() => ({ headers: credentials() })),
  new HttpLink({ uri: ENDPOINT }),
]);

export const client = new ApolloClient({
  link: ApolloLink.split(
    ({ operationType }) => operationType === OperationTypeNode.SUBSCRIPTION,
    new GraphQLWsLink(socket),
    http,
  ),
  cache: new InMemoryCache({
    typePolicies: {
      Query: { fields: { jobs: relayStylePagination() } },
      Limits: { merge: true },
    },
  }),
});

export function changeToken(text: string): void {
  sessionStorage.setItem("token", token(text));
  // The socket shows its token only when it connects.
  socket.terminate();
  // Each query shows its own error.
  client.refetchQueries({ include: "active" }).catch(() => {});
}
