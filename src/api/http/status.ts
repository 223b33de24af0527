// The routes for operators, which the API and a worker alone both serve.

import type { RequestHandler, Router } from "express";
import pTimeout from "p-timeout";
import type { Registry } from "prom-client";
import { QueensideError } from "../../engine/queens/errors.js";
import { withWhyPublic } from "../../service/callers/caller.js";
import { noStore } from "./caching.js";
import { connectionOf } from "./middleware.js";

export interface Health {
  /** Each rejects while its part cannot do its work. */
  database: () => Promise<void>;
  queue: () => Promise<void>;
  threads: () => Promise<void>;
  isStopping: () => boolean;
}

const PROBE_TIMEOUT_MS = 2_000;

function probe(check: () => Promise<void>): Promise<"up" | "down"> {
  return pTimeout(check(), { milliseconds: PROBE_TIMEOUT_MS }).then(
    () => "up",
    () => "down",
  );
}

/** `needsQueue` is false for the API, which serves reads and accepts jobs without one. */
export function healthRoutes(health: Health, needsQueue: boolean): (router: Router) => void {
  // These routes count against no rate limit, so callers share the probes that are under way.
  let probes: Promise<string[]> | null = null;
  return (router) =>
    router
      .get("/healthz", noStore, (_request, response) => void response.json({ status: "alive" }))
      .get("/readyz", noStore, async (_request, response) => {
        if (health.isStopping()) return void response.status(503).json({ status: "stopping" });
        probes ??= Promise.all([health.database, health.queue, health.threads].map(probe)).finally(
          () => (probes = null),
        );
        const [database, queue, threads] = await probes;
        const isReady = database === "up" && threads === "up" && (queue === "up" || !needsQueue);
        response.status(isReady ? 200 : 503);
        response.json({ status: isReady ? "ready" : "unavailable", database, queue, threads });
      });
}

export function metricsRoute(registry: Registry): RequestHandler {
  return async (_request, response) => {
    const { caller } = connectionOf(response);
    if (caller.budget.isPublic) {
      throw new QueensideError(
        "FORBIDDEN",
        withWhyPublic("/metrics needs the admin token.", caller),
      );
    }
    response.type(registry.contentType).send(await registry.metrics());
  };
}
