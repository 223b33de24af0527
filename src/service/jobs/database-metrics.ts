// Gauges that describe the whole database.

import type { Registry } from "prom-client";
import type { Database } from "../store/database.js";
import { JobStatus } from "../store/job.js";
import type { Quotas } from "../store/quota.js";
import { type Totals, totalsByStatus } from "../store/totals.js";
import { type Fleet, liveFleet } from "../store/workers.js";
import { type Reading, registerReadings } from "../tracing/metrics.js";

interface State {
  totals: Totals[];
  fleet: Fleet;
  quotas: Quotas;
}

type Figure = Exclude<keyof Totals, "status">;

const sum = (totals: Totals[], figure: Figure): number =>
  totals.reduce((total, row) => total + row[figure], 0);

function byStatus(totals: Totals[], figure: Figure): Record<string, number> {
  const figureOf = (status: JobStatus): number =>
    totals.find((row) => row.status === status)?.[figure] ?? 0;
  return Object.fromEntries(Object.values(JobStatus).map((status) => [status, figureOf(status)]));
}

const GAUGES: Record<string, Reading<State>> = {
  queenside_jobs: {
    help: "Jobs in the database, by status.",
    label: "status",
    read: ({ totals }) => byStatus(totals, "jobs"),
  },
  queenside_stored_bytes: {
    help: "Bytes that jobs have stored, by status.",
    label: "status",
    read: ({ totals }) => byStatus(totals, "storedBytes"),
  },
  queenside_quota_used_bytes: {
    help: "Bytes that count against each storage quota. A live job counts as its estimate.",
    label: "quota",
    read: ({ totals }) => ({
      total: sum(totals, "quotaBytes"),
      public: sum(totals, "publicQuotaBytes"),
    }),
  },
  queenside_quota_limit_bytes: {
    help: "Bytes that each storage quota allows.",
    label: "quota",
    read: ({ quotas }) => ({ total: quotas.total.bytes, public: quotas.public.bytes }),
  },
  queenside_damaged_jobs: {
    help: "Jobs that wait for a repair, or whose repair started in the last hour.",
    read: ({ totals }) => sum(totals, "damagedJobs"),
  },
  queenside_stalled_seconds: {
    help: "The longest that any live job has gone with no progress.",
    read: ({ totals }) => Math.max(0, ...totals.map((row) => row.stalledSeconds)),
  },
  queenside_pending_seconds: {
    help: "The estimated solver time that live jobs still need, on one thread.",
    read: ({ totals }) => sum(totals, "pendingSeconds"),
  },
  queenside_workers: {
    help: "Workers with a recent heartbeat.",
    read: ({ fleet }) => fleet.workers,
  },
  queenside_worker_threads: {
    help: "The solver threads of those workers.",
    read: ({ fleet }) => fleet.threads,
  },
};

export function registerDatabaseMetrics(
  registry: Registry,
  database: Database,
  quotas: Quotas,
): void {
  async function readState(): Promise<State> {
    const [totals, fleet] = await Promise.all([totalsByStatus(database), liveFleet(database)]);
    return { totals, fleet, quotas };
  }
  registerReadings(registry, readState, GAUGES);
}
