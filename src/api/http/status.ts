// The routes for operators, which the API and a worker alone both serve.

import { Router } from "express";
import type { RequestHandler } from "express";
import type { Registry } from "prom-client";
import { Refusal } from "../../queens/refusal.js";
import { callerOf } from "./entrance.js";

export interface Health {
  /** Each rejects while its part is out of reach. */
  database: () => Promise<void>;
  queue: () => Promise<void>;
}

const PROBE_TIMEOUT_MS = 2_000;

function probe(check: () => Promise<void>): Promise<"up" | "down"> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => resolve("down"), PROBE_TIMEOUT_MS);
    check()
      .then(
        () => resolve("up"),
        () => resolve("down"),
      )
      .finally(() => clearTimeout(timer));
  });
}

/** `needsQueue` is false for the API, which serves reads and accepts jobs without one. */
export function healthRoutes(health: Health, needsQueue: boolean): Router {
  // These routes count against no rate limit, so callers share the probes that are under way.
  let probes: Promise<string[]> | null = null;
  return Router()
    .get("/healthz", (_request, response) => void response.json({ status: "alive" }))
    .get("/readyz", async (_request, response) => {
      probes ??= Promise.all([health.database, health.queue].map(probe)).finally(
        () => (probes = null),
      );
      const [database, queue] = await probes;
      const isReady = database === "up" && (queue === "up" || !needsQueue);
      response.status(isReady ? 200 : 503);
      response.json({ status: isReady ? "ready" : "unavailable", database, queue });
    });
}

export function metricsRoute(registry: Registry): RequestHandler {
  return async (_request, response) => {
    if (callerOf(response).budget.isPublic) {
      throw new Refusal("FORBIDDEN", "/metrics needs the admin token.");
    }
    response.type(registry.contentType).send(await registry.metrics());
  };
}
