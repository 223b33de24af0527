import type { RequestHandler } from "express";
import { Counter, Gauge, type Registry } from "prom-client";
import { secondsHistogram } from "../jobs/metrics.js";
import type { Services } from "./context.js";

export function registerWatcherMetrics(registry: Registry, services: Services): void {
  const { watcher, listWatcher, requests } = services;
  new Gauge({
    name: "queenside_subscribers",
    help: "Subscriptions and waiting requests in this process.",
    registers: [registry],
    collect() {
      this.set(watcher.subscriberCount + listWatcher.subscriberCount);
    },
  });
  new Counter({
    name: "queenside_subscription_reads_total",
    help: "Database reads of jobs for subscribers, and of who has asked for a job.",
    registers: [registry],
    collect() {
      this.reset();
      this.inc(watcher.readCount + listWatcher.readCount + requests.readCount);
    },
  });
}

export function timeRequests(registry: Registry): RequestHandler {
  const histogram = secondsHistogram(registry, "request", "Time to answer GraphQL over HTTP.");
  return (_request, response, next) => {
    const stopTimer = histogram.startTimer();
    response.once("finish", () => stopTimer());
    next();
  };
}
