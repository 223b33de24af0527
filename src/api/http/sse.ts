// The graphql-sse protocol, with one connection for each operation. The library's own handler
// queues without bound for a slow client, so only its message format is used.

import type { RequestHandler, Response } from "express";
import type { ExecutionResult } from "graphql";
import { print } from "graphql-sse";
import { onExpiry } from "../guard/caller.js";
import { type Results, resultsOf } from "../guard/results.js";
import { KEEP_ALIVE_MS, type TransportDeps } from "../transport.js";
import { HttpError } from "./error-handler.js";
import { callerOf } from "./middleware.js";
import { operationRequestOf, refuseMutationByGet } from "./operation-request.js";

const MEDIA_TYPE = "text/event-stream";
const COMMENT = ":\n\n";

/** Resolves when the text has left, or the client has. */
function send(response: Response, text: string): Promise<void> {
  return new Promise((resolve) => {
    if (response.writableEnded || response.closed || response.write(text)) return resolve();
    const done = (): void => {
      response.off("drain", done).off("close", done);
      resolve();
    };
    response.on("drain", done).on("close", done);
  });
}

/** Lets through a request that accepts a stream and no JSON, and sends others to the next route. */
export const ifOnlyStreamIsAccepted: RequestHandler = (request, _response, next) => {
  const isForStream =
    /text\/event-stream/i.test(request.headers.accept ?? "") &&
    !request.accepts("application/json", "application/graphql-response+json");
  next(isForStream ? undefined : "route");
};

export interface SseRoute {
  handle: RequestHandler;
  /** Ends every stream without `complete`, so that clients reconnect and carry on. */
  close(): void;
}

export function createSseRoute({ access, guard, errors }: TransportDeps): SseRoute {
  const open = new Set<Response>();

  async function stream(response: Response, results: Results | ExecutionResult[]): Promise<void> {
    const stop = (): unknown => Array.isArray(results) || results.return();
    if (response.closed) return void stop();
    open.add(response.once("close", stop));
    response.writeHead(200, {
      "Content-Type": `${MEDIA_TYPE}; charset=utf-8`,
      "Cache-Control": "no-store, no-transform",
      "X-Accel-Buffering": "no",
    });
    const keepAlive = setInterval(() => {
      if (!response.writableNeedDrain) void send(response, COMMENT);
    }, KEEP_ALIVE_MS);
    onExpiry(callerOf(response), (error) => {
      if (response.writableEnded) return;
      const data = { errors: [errors.present(error)] } as unknown as ExecutionResult;
      response.end(print({ event: "next", data }) + print({ event: "complete", data: null }));
      stop();
    });
    try {
      await send(response, COMMENT);
      for await (const result of results) {
        const data = errors.presentResult(result) as ExecutionResult;
        await send(response, print({ event: "next", data }));
      }
      await send(response, print({ event: "complete", data: null }));
      response.end();
    } finally {
      clearInterval(keepAlive);
      open.delete(response);
    }
  }

  return {
    async handle(request, response) {
      if (request.method === "PUT") {
        const message =
          "Single connection mode is not served. Use distinct connections, or graphql-ws.";
        throw new HttpError(405, "BAD_USER_INPUT", message, { Allow: "GET, POST" });
      }
      const caller = callerOf(response);
      const admission = await guard.admit(operationRequestOf(request), caller);
      if (!("errors" in admission)) refuseMutationByGet(request, admission);
      await access.holdConnection(caller);
      await stream(response, "errors" in admission ? [admission] : await resultsOf(admission));
    },
    close: () => open.forEach((response) => response.end()),
  };
}
