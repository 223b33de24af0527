// The graphql-sse protocol, with one connection for each operation. The library's own handler
// queues without bound for a slow client, and takes no finished JSON.

import type { RequestHandler, Response } from "express";
import { createEnding, KEEP_ALIVE_MS } from "../connection.js";
import type { ErrorPresenter } from "../errors.js";
import { jsonOf, type JsonParts } from "../fast-path/raw-json.js";
import type { Front } from "../front.js";
import { Scope } from "../scope.js";
import { HttpError, startRefusal } from "./error-handler.js";
import { mediaTypeOf } from "./media-type.js";
import { connectionOf } from "./middleware.js";
import { operationRequestOf, refuseMutationByGet } from "./operation-request.js";

const COMMENT = ":\n\n";
const COMPLETE = "event: complete\ndata:\n\n";
const eventOf = (json: JsonParts): JsonParts => ["event: next\ndata: ", ...json, "\n\n"];

/** Resolves when the parts have left, or the client has. */
function send(response: Response, parts: JsonParts): Promise<void> {
  return new Promise((resolve) => {
    if (response.writableEnded || response.closed) return resolve();
    for (const part of parts) response.write(part);
    if (!response.writableNeedDrain) return resolve();
    const done = (): void => {
      response.off("drain", done).off("close", done);
      resolve();
    };
    response.on("drain", done).on("close", done);
  });
}

/** Sends a request that accepts a stream and no JSON to the stream's route. */
export const ifOnlyStreamIsAccepted: RequestHandler = (request, _response, next) => {
  const isForStream = !mediaTypeOf(request) && request.accepts("text/event-stream");
  if (!isForStream) return next();
  request.url = request.url.replace(/\/graphql\/?/i, "/graphql/stream");
  next("route");
};

export interface SseRoute {
  handle: RequestHandler;
  /** Ends every stream without `complete`, so that clients reconnect and carry on. */
  close(): void;
}

export function createSseRoute(front: Front, errors: ErrorPresenter): SseRoute {
  const open = new Set<Response>();
  return {
    async handle(request, response) {
      if (request.method === "PUT") {
        const message =
          "Single connection mode is not served. Use distinct connections, or graphql-ws.";
        throw new HttpError(405, "BAD_USER_INPUT", message, { Allow: "GET, POST" });
      }
      const operation = operationRequestOf(request);
      const connection = connectionOf(response);
      await connection.hold();
      const ending = createEnding();
      connection.onClose(ending.end);
      const scope = new Scope(connection, ending.signal);
      const { result, refusal, replies } = await front.run(operation, scope, (type) =>
        refuseMutationByGet(request, type),
      );
      if (refusal instanceof HttpError) {
        startRefusal(response, refusal);
        return void response.json(result);
      }

      open.add(response);
      response.writeHead(200, {
        "Content-Type": "text/event-stream; charset=utf-8",
        "Cache-Control": "no-store, no-transform",
        "X-Accel-Buffering": "no",
      });
      const keepAlive = setInterval(() => {
        if (!response.writableNeedDrain) void send(response, [COMMENT]);
      }, KEEP_ALIVE_MS);
      const end = (...parts: JsonParts): void => {
        void send(response, [...parts, COMPLETE]);
        response.end();
      };
      connection.onExpiry((error) =>
        end(...eventOf(jsonOf({ errors: [errors.presentRefusal(error)] }))),
      );
      try {
        void send(response, [COMMENT]);
        for await (const json of replies) {
          if (response.writableEnded) break;
          await send(response, eventOf(json));
        }
        end();
      } finally {
        clearInterval(keepAlive);
        open.delete(response);
      }
    },
    close: () => open.forEach((response) => response.end()),
  };
}
