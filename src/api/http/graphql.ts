// Queries and mutations over HTTP: the guard admits them, and Apollo Server runs them.

import { ApolloServer, HeaderMap } from "@apollo/server";
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import type { Request, RequestHandler, Response } from "express";
import { type GraphQLError, OperationTypeNode } from "graphql";
import { badInput } from "../../queens/errors.js";
import type { Context } from "../context.js";
import { asGraphQLError } from "../errors.js";
import { RateLimitError } from "../guard/access-control.js";
import type { TransportDeps } from "../transport.js";
import { HttpError } from "./error-handler.js";
import { callerOf } from "./middleware.js";
import { operationRequestOf, refuseMutationByGet } from "./operation-request.js";

const LEGACY_TYPE = "application/json";
const GRAPHQL_TYPE = "application/graphql-response+json";

const WRONG_TRANSPORT =
  "A subscription needs a stream: use graphql-ws at /graphql, or graphql-sse at /graphql/stream.";

export async function createGraphqlRoute(deps: TransportDeps): Promise<RequestHandler> {
  const { schema, guard, errors, log } = deps;
  const apollo = new ApolloServer<Context>({
    schema,
    logger: log,
    formatError: (_, error) => errors.present(error),
    introspection: true,
    persistedQueries: false,
    stopOnTerminationSignals: false,
    // The guard has validated the operation, and the access has checked its Origin.
    dangerouslyDisableValidation: true,
    csrfPrevention: false,
    plugins: [
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
  await apollo.start();

  function refuse(response: Response, type: string, refusals: readonly GraphQLError[]): void {
    if (refusals[0].originalError instanceof RateLimitError) throw refusals[0].originalError;
    // Clients of the older media type read errors only from a 200.
    response.status(type === LEGACY_TYPE ? 200 : 400).type(type);
    response.json(errors.presentResult({ errors: refusals }));
  }

  return async (request, response) => {
    const body = operationRequestOf(request);
    const type = responseTypeOf(request);
    const admission = await guard.admit(body, callerOf(response));
    if ("errors" in admission) return refuse(response, type, admission.errors);
    refuseMutationByGet(request, admission);
    if (admission.type === OperationTypeNode.SUBSCRIPTION) {
      return refuse(response, type, [asGraphQLError(badInput(WRONG_TRANSPORT))]);
    }

    // Apollo gets the parameters that the guard saw, so that no second reading can differ.
    const { variableValues: variables = null, operationName } = admission;
    const headers = new HeaderMap([
      ["content-type", LEGACY_TYPE],
      ["accept", type],
    ]);
    const reply = await apollo.executeHTTPGraphQLRequest({
      httpGraphQLRequest: {
        method: "POST",
        headers,
        search: "",
        body: { query: body.query, variables, operationName },
      },
      context: () => Promise.resolve(admission.contextValue),
    });
    response.status(reply.status ?? 200).set(Object.fromEntries(reply.headers));
    response.set("Cache-Control", "no-store");
    response.end(reply.body.kind === "complete" ? reply.body.string : undefined);
  };
}

function responseTypeOf(request: Request): string {
  const offered = [LEGACY_TYPE, GRAPHQL_TYPE].map((type) => `${type}; charset=utf-8`);
  const type = request.accepts(offered);
  if (type) return type.split(";")[0];
  throw new HttpError(406, "BAD_USER_INPUT", `Accept ${LEGACY_TYPE} or ${GRAPHQL_TYPE}.`);
}
