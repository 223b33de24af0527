import type { Registry } from "prom-client";
import { registerReadings } from "../tracing/metrics.js";
import type { ListCache } from "./list-cache.js";

export function registerCacheMetrics(registry: Registry, cache: ListCache): void {
  registerReadings(registry, () => cache, {
    queenside_cache_reads_total: {
      help: "Reads of stored boards, by result: a hit in the cache, or a miss that needs a query.",
      label: "result",
      read: ({ chunks }) => chunks.reads,
    },
    queenside_cache_bytes: {
      help: "Memory that the cache of lists uses.",
      read: ({ bytes }) => bytes,
    },
  });
}
