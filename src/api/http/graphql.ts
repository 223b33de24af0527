// Queries and mutations over HTTP.

import type { RequestHandler } from "express";
import { OperationTypeNode } from "graphql";
import { RateLimitError } from "../../service/callers/rates.js";
import { badInput } from "../../engine/queens/errors.js";
import { jsonOf } from "../fast-path/raw-json.js";
import type { Front } from "../front.js";
import { Scope } from "../scope.js";
import { allowCaching, setCacheControl } from "./caching.js";
import { HttpError, startRefusal } from "./error-handler.js";
import { GRAPHQL_TYPE, mediaTypeOf } from "./media-type.js";
import { connectionOf } from "./middleware.js";
import { operationRequestOf, refuseMutationByGet } from "./operation-request.js";

const WRONG_TRANSPORT =
  "A subscription needs a stream: use graphql-ws at /graphql, or graphql-sse at /graphql/stream.";
const WRONG_TYPE = "Accept application/json or application/graphql-response+json.";

export function graphqlRoute(front: Front): RequestHandler {
  return async (request, response) => {
    const operation = operationRequestOf(request);
    const mediaType = mediaTypeOf(request);
    if (!mediaType) throw new HttpError(406, "BAD_USER_INPUT", WRONG_TYPE);
    const scope = new Scope(connectionOf(response));
    const { result, refusal, cacheHint } = await front.run(operation, scope, (type) => {
      refuseMutationByGet(request, type);
      if (type === OperationTypeNode.SUBSCRIPTION) throw badInput(WRONG_TRANSPORT);
    });

    scope.connection.onClose(scope.end);
    const parts = [...jsonOf(result, scope.rawJson), "\n"];
    const hint = request.method === "GET" && cacheHint?.();
    if (!hint) setCacheControl(response, null);
    else if (allowCaching(response, hint, mediaType, parts)) return void response.status(304).end();

    response.setHeader("Content-Type", mediaType);
    // A client asks again with a persisted query's text only if it reads this error from a 200.
    const needsText = result.errors?.[0].extensions?.code === "PERSISTED_QUERY_NOT_FOUND";
    if (refusal instanceof HttpError || refusal instanceof RateLimitError) {
      startRefusal(response, refusal);
    } else if (result.data === undefined && mediaType === GRAPHQL_TYPE && !needsText) {
      response.status(400);
    }
    const length = parts.reduce((sum, part) => sum + Buffer.byteLength(part), 0);
    response.setHeader("Content-Length", length);
    for (const part of parts) response.write(part);
    response.end();
  };
}
