import type { RequestHandler } from "express";
import type { Registry } from "prom-client";
import { type Reading, secondsHistogram } from "../service/tracing/metrics.js";
import type { Services } from "./context.js";

export const WATCHER_METRICS: Record<string, Reading<Services>> = {
  queenside_subscribers: {
    help: "Subscriptions and waiting requests in this process.",
    read: ({ watcher, listWatcher, problemWatcher }) =>
      watcher.subscriberCount + listWatcher.subscriberCount + problemWatcher.subscriberCount,
  },
  queenside_subscription_reads_total: {
    help: "Database reads of jobs for subscribers, and of who has asked for a job.",
    read: ({ watcher, listWatcher, problemWatcher, requests }) =>
      watcher.readCount + listWatcher.readCount + problemWatcher.readCount + requests.readCount,
  },
};

export function timeRequests(registry: Registry): RequestHandler {
  const histogram = secondsHistogram(registry, "request", "Time to answer GraphQL over HTTP.");
  return (_request, response, next) => {
    const stopTimer = histogram.startTimer();
    response.once("finish", () => stopTimer());
    next();
  };
}
