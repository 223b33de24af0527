import { once } from "node:events";
import {
  createServer,
  IncomingMessage,
  type RequestListener,
  type Server,
  ServerResponse,
} from "node:http";
import type { AddressInfo } from "node:net";
import express, { type Express, Router } from "express";
import type { Registry } from "prom-client";
import { QueensideError, quote } from "../../engine/queens/errors.js";
import type { ErrorPresenter } from "../errors.js";
import type { AccessControl } from "../guard/access-control.js";
import { GRACE_MS } from "../mount.js";
import { keepPrivate, noStore } from "./caching.js";
import { errorHandler } from "./error-handler.js";
import { admitCaller, checkSite } from "./middleware.js";
import { metricsRoute } from "./status.js";

export interface Listener {
  url: string;
  close(): Promise<void>;
}

/** Adds routes to the one router. A request would leave a nested one only in the next turn of the event loop. */
export type Routes = (router: Router) => void;

export interface AppDeps {
  access: AccessControl;
  errors: ErrorPresenter;
  registry: Registry;
  health: Routes;
}

/** What every process that listens has in common, around its own `routes`. */
export function createApp(
  { access, errors, registry, health }: AppDeps,
  ...routes: Routes[]
): Express {
  const router = Router().use(checkSite(access));
  if (access.site.isMounted) router.use(keepPrivate);
  health(router);
  router.use(admitCaller(access));
  for (const add of routes) add(router);
  return express()
    .disable("x-powered-by")
    .disable("etag")
    .use(access.site.basePath || "/", router.get("/metrics", noStore, metricsRoute(registry)))
    .use(({ path }) => {
      throw new QueensideError("NOT_FOUND", `Nothing is served at ${quote(path)}.`);
    })
    .use(errorHandler(errors));
}

export function createHttpServer(app: Express, handler: RequestListener = app): Server {
  class Request extends IncomingMessage {
    /** Java's client and `curl --http2` offer an upgrade to h2c, and expect an ordinary reply. */
    get upgrade(): boolean {
      return this.headers.upgrade?.toLowerCase() === "websocket";
    }

    set upgrade(_offered: boolean) {}
  }
  class Response extends ServerResponse {}
  // Express changes the prototype of each request and response, which makes all of Node's HTTP code
  // much slower. Objects that are made with its prototypes need no change.
  app.request = Object.setPrototypeOf(Request.prototype, app.request) as Express["request"];
  app.response = Object.setPrototypeOf(Response.prototype, app.response) as Express["response"];

  const options = {
    IncomingMessage: Request,
    ServerResponse: Response as typeof ServerResponse,
    // Above the idle time of common proxies, which would otherwise send on a connection as it closes.
    keepAliveTimeout: 65_000,
    requestTimeout: 120_000,
  };
  const server = createServer(options, handler);
  server.maxConnections = 20_000;
  return server;
}

export async function listen(server: Server, host: string, port: number): Promise<Listener> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const reason =
      code === "EADDRINUSE"
        ? "it is in use. Choose another with --port."
        : `${message}. Check --host and --port, or else the variables HOST and PORT.`;
    throw new Error(`Cannot listen on port ${port} of ${host}: ${reason}`, { cause: error });
  }
  const shownHost = ["0.0.0.0", "::"].includes(host) ? "localhost" : host;
  const name = shownHost.includes(":") ? `[${shownHost}]` : shownHost;
  return {
    url: `http://${name}:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = once(server.close(), "close", { signal: AbortSignal.timeout(GRACE_MS) });
      const reaper = setInterval(() => server.closeIdleConnections(), 20);
      await closed.catch(() => server.closeAllConnections());
      clearInterval(reaper);
    },
  };
}
