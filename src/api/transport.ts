import type { GraphQLSchema } from "graphql";
import type { Logger } from "pino";
import type { ErrorPresenter } from "./errors.js";
import type { AccessControl } from "./guard/access-control.js";
import type { OperationGuard } from "./guard/operations.js";

/** What HTTP, SSE and WebSocket share, so that they allow, refuse and report alike. */
export interface TransportDeps {
  schema: GraphQLSchema;
  access: AccessControl;
  guard: OperationGuard;
  errors: ErrorPresenter;
  log: Logger;
}

/** Keeps proxies from closing a quiet connection, and finds one whose client has gone. */
export const KEEP_ALIVE_MS = 15_000;
