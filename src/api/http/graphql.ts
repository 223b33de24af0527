// Queries and mutations over HTTP, served by Apollo Server.

import assert from "node:assert";
import { ApolloServer, HeaderMap, type HTTPGraphQLRequest } from "@apollo/server";
import { ApolloServerErrorCode } from "@apollo/server/errors";
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import { InMemoryLRUCache } from "@apollo/utils.keyvaluecache";
import type { Request, RequestHandler, Response } from "express";
import type { DocumentNode, GraphQLFormattedError } from "graphql";
import { LRUCache } from "lru-cache";
import { QueensideError } from "../../queens/errors.js";
import { rawJsonPlugin, withRawJson } from "../fast-path/raw-json.js";
import {
  DOCUMENT_CACHE_OPTIONS,
  documentLimitsRule,
  limitOfParseError,
  MAX_ERRORS,
  PARSE_OPTIONS,
} from "../guard/document.js";
import type { TransportDeps } from "../transport.js";
import { HttpError } from "./error-handler.js";
import { guardPlugin, type HttpContext } from "./guard-plugin.js";
import { callerOf } from "./middleware.js";
import { prepareForApollo } from "./operation-request.js";

const LEGACY_TYPE = "application/json";
const GRAPHQL_TYPE = "application/graphql-response+json";
const OFFERED_TYPES = [LEGACY_TYPE, GRAPHQL_TYPE].map((type) => `${type}; charset=utf-8`);

/** The text of persisted queries, in characters. A client sends one again if it was dropped. */
const PERSISTED_QUERIES_SIZE = 2 ** 22;

export async function createGraphqlRoute(deps: TransportDeps): Promise<RequestHandler> {
  const { schema, guard, errors, log } = deps;
  const apollo = new ApolloServer<HttpContext>({
    schema,
    logger: log,
    formatError: (formatted, error) => errors.present(inOurTerms(formatted, error)),
    introspection: true,
    parseOptions: PARSE_OPTIONS,
    validationRules: [documentLimitsRule],
    validationOptions: { maxErrors: MAX_ERRORS },
    documentStore: new InMemoryLRUCache<DocumentNode>(DOCUMENT_CACHE_OPTIONS),
    persistedQueries: { cache: new InMemoryLRUCache<string>({ maxSize: PERSISTED_QUERIES_SIZE }) },
    stopOnTerminationSignals: false,
    // The Origin has been checked, and Apollo's own check would refuse a plain GET.
    csrfPrevention: false,
    plugins: [
      guardPlugin(deps),
      rawJsonPlugin(),
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
  await apollo.start();

  // Apollo's Express middleware can send only a string, and pages of boards are bytes.
  return async (request, response) => {
    prepareForApollo(request);
    const context = Object.assign(guard.createContext(callerOf(response)), {
      rawJson: [],
      isLegacyMediaType: mediaTypeOf(request) === OFFERED_TYPES[0],
    });
    const { status, headers, body } = await apollo.executeHTTPGraphQLRequest({
      httpGraphQLRequest: apolloRequestOf(request),
      context: () => Promise.resolve(context),
    });
    assert(body.kind === "complete", "graphql 16 has no incremental delivery.");
    response.status(status ?? 200).setHeaders(headers);
    send(response, withRawJson(body.string, context.rawJson));
  };
}

function apolloRequestOf(request: Request): HTTPGraphQLRequest {
  const { method, url } = request;
  const headers = new HeaderMap();
  for (const [name, value] of Object.entries(request.headers)) headers.set(name, String(value));
  return { method, headers, search: /\?.*/.exec(url)?.[0] ?? "", body: request.body };
}

function send(response: Response, parts: Buffer[]): void {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  response.setHeader("Content-Length", length);
  for (const part of parts) response.write(part);
  response.end();
}

/** Gives some of Apollo's own errors the codes that the other transports use for them. */
function inOurTerms({ message, extensions }: GraphQLFormattedError, error: unknown): unknown {
  switch (extensions?.code) {
    case ApolloServerErrorCode.GRAPHQL_PARSE_FAILED:
      return limitOfParseError(error) ?? error;
    case ApolloServerErrorCode.BAD_REQUEST:
      return new QueensideError("BAD_USER_INPUT", message);
    default:
      return error;
  }
}

/** A client sends the same header each time, and parsing it is slow. */
const typesByAccept = new LRUCache<string, string>({ max: 64 });

/** Apollo would refuse an unknown type too, but only after it had run the mutation. */
function mediaTypeOf(request: Request): string {
  const { accept = "*/*" } = request.headers;
  const type = typesByAccept.get(accept) ?? request.accepts(OFFERED_TYPES);
  if (type) {
    typesByAccept.set(accept, type);
    return type;
  }
  throw new HttpError(406, "BAD_USER_INPUT", `Accept ${LEGACY_TYPE} or ${GRAPHQL_TYPE}.`);
}
