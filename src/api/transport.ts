import type { GraphQLSchema } from "graphql";
import type { Logger } from "pino";
import type { ErrorPresenter } from "./errors.js";
import type { Gate } from "./guard/gate.js";
import type { OperationGuard } from "./guard/operations.js";

/** What HTTP, SSE and WebSocket share, so that they allow, refuse and report alike. */
export interface TransportParts {
  schema: GraphQLSchema;
  gate: Gate;
  guard: OperationGuard;
  errors: ErrorPresenter;
  log: Logger;
}

/** Keeps proxies from closing a quiet connection, and finds one whose client has gone. */
export const KEEP_ALIVE_MS = 15_000;
