// Prometheus metrics. Each has one label at most.

import { Counter, exponentialBuckets, Gauge, Histogram, type Registry } from "prom-client";

/** A metric whose figure is read at each scrape. One whose name ends in `_total` is a counter. */
export interface Reading<State> {
  help: string;
  label?: string;
  /** With a label, a figure for each of its values. */
  read: (state: State) => number | Record<string, number>;
}

const optionsOf = (registry: Registry, name: string, help: string, label?: string) => ({
  name,
  help,
  labelNames: label ? [label] : [],
  registers: [registry],
});

export function counter(registry: Registry, name: string, help: string, label?: string): Counter {
  return new Counter(optionsOf(registry, name, help, label));
}

export function secondsHistogram(
  registry: Registry,
  name: string,
  help: string,
  label?: string,
): Histogram {
  const buckets = exponentialBuckets(0.001, 2, 15);
  return new Histogram({
    ...optionsOf(registry, `queenside_${name}_seconds`, help, label),
    buckets,
  });
}

/** The metrics are left out while `readState` fails, since a zero would be a false report. */
export function registerReadings<State>(
  registry: Registry,
  readState: () => State | Promise<State>,
  readings: Record<string, Reading<State>>,
): void {
  // A scrape asks all metrics at once, so they share one state.
  let shared: Promise<State | null> | undefined;
  for (const [name, { help, label, read }] of Object.entries(readings)) {
    const metric = new (name.endsWith("_total") ? Counter : Gauge)({
      ...optionsOf(registry, name, help, label),
      async collect(): Promise<void> {
        const state = await (shared ??= Promise.resolve(readState())
          .catch(() => null)
          .finally(() => (shared = undefined)));
        metric.reset();
        if (!state) return label ? undefined : metric.remove();
        const figures = read(state);
        if (typeof figures === "number") return metric.inc(figures);
        for (const [value, figure] of Object.entries(figures)) metric.labels(value).inc(figure);
      },
    });
  }
}
