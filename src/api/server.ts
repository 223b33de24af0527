import type { Express } from "express";
import type { Logger } from "pino";
import type { Registry } from "prom-client";
import { registerReadings } from "../service/tracing/metrics.js";
import type { Services } from "./context.js";
import { ErrorPresenter } from "./errors.js";
import { Front } from "./front.js";
import type { AccessControl } from "./guard/access-control.js";
import { cacheExport } from "./http/caching.js";
import { compressReplies } from "./http/compression.js";
import { createExportRoute, EXPORT_ROUTE, type ExportOptions } from "./http/export.js";
import { graphqlRoute } from "./http/graphql.js";
import {
  createApp,
  createHttpServer,
  listen,
  type Listener,
  type Routes,
} from "./http/listener.js";
import { readJsonBody } from "./http/middleware.js";
import { pageRoutes } from "./http/pages.js";
import { createSseRoute, ifOnlyStreamIsAccepted } from "./http/sse.js";
import { type Health, healthRoutes } from "./http/status.js";
import { timeRequests, WATCHER_METRICS } from "./metrics.js";
import type { Monitor } from "./monitor.js";
import { createMount, type Mount } from "./mount.js";
import { createSchema } from "./schema/index.js";
import { serveWebSockets } from "./websocket/server.js";

export interface ApiOptions {
  services: Services;
  access: AccessControl;
  exports: ExportOptions;
  /** The most that all the bodies being read may have. */
  uploadBytes: number;
  health: Health;
  registry: Registry;
  monitor: Monitor;
  log: Logger;
}

export type Api = Mount & { app: Express };

export async function createApi(options: ApiOptions): Promise<Api> {
  const { services, access, registry, monitor, log } = options;
  const errors = new ErrorPresenter(log, monitor);
  const front = await Front.start({ schema: createSchema(), services, errors, monitor, log });
  registerReadings(registry, () => services, WATCHER_METRICS);

  const sse = createSseRoute(front, errors);
  const readBody = readJsonBody(options.uploadBytes);
  const routes: Routes = (router) =>
    router
      .all(
        "/graphql",
        ifOnlyStreamIsAccepted,
        timeRequests(registry),
        compressReplies(),
        readBody,
        graphqlRoute(front),
      )
      .all("/graphql/stream", readBody, sse.handle)
      .get(EXPORT_ROUTE, cacheExport, createExportRoute(front, options.exports));
  const health = healthRoutes(options.health, false);
  const app = createApp({ access, errors, registry, health }, pageRoutes, routes);
  const sockets = serveWebSockets({ access, front, errors });
  const mount = createMount({
    basePath: access.site.basePath,
    isMounted: access.site.isMounted,
    request: app,
    upgrade: sockets.upgrade,
    closeStreams() {
      // Streams close first: a subscription that ended before them would look complete.
      sockets.close();
      sse.close();
      services.watcher.close();
      services.listWatcher.close();
      services.problemWatcher.close();
    },
  });
  return { ...mount, app };
}

/** Mounts the API in an HTTP server of its own. */
export async function listenFor(api: Api, host: string, port: number): Promise<Listener> {
  const server = createHttpServer(api.app, api.handler).on("upgrade", api.upgrade);
  const listener = await listen(server, host, port);
  const close = async (): Promise<void> =>
    void (await Promise.all([api.close(), listener.close()]));
  return { url: listener.url, close };
}
