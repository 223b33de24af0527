import { type ApolloServerPlugin, HeaderMap } from "@apollo/server";
import { OperationTypeNode } from "graphql";
import { badInput } from "../../queens/errors.js";
import type { Context } from "../context.js";
import { errorsIn } from "../errors.js";
import { RateLimitError } from "../guard/access-control.js";
import type { TransportDeps } from "../transport.js";

export interface HttpContext extends Context {
  /** True if the reply is `application/json`, whose clients read errors only from a 200. */
  isLegacyMediaType: boolean;
}

const WRONG_TRANSPORT =
  "A subscription needs a stream: use graphql-ws at /graphql, or graphql-sse at /graphql/stream.";

/** Puts each operation that Apollo Server has validated through the guard, before it runs. */
export function guardPlugin({ guard, errors }: TransportDeps): ApolloServerPlugin<HttpContext> {
  return {
    requestDidStart({ request }) {
      request.operationName ||= undefined;
      return Promise.resolve({
        // `didResolveOperation` could refuse too, but with only one of the variables' errors.
        async responseForOperation({ document, contextValue }) {
          try {
            const type = await guard.charge(document, request, contextValue);
            if (type === OperationTypeNode.SUBSCRIPTION) throw badInput(WRONG_TRANSPORT);
            return null;
          } catch (error) {
            const singleResult = { errors: errorsIn(error).map((each) => errors.present(each)) };
            const http = { status: 400, headers: new HeaderMap() };
            if (error instanceof RateLimitError) {
              http.status = 429;
              http.headers.set("retry-after", String(error.retrySeconds));
            }
            return { http, body: { kind: "single", singleResult } };
          }
        },
        willSendResponse({ response: { http }, source, contextValue }) {
          // With no source, it is the request for a persisted query that was at fault.
          if (http.status === 400 && source && contextValue.isLegacyMediaType) http.status = 200;
          http.headers.set("cache-control", "no-store");
          return Promise.resolve();
        },
      });
    },
  };
}
