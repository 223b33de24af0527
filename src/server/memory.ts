// Shares out QUEENSIDE_MEMORY_MB. The costs are resident sizes, which the benchmark's suite `memory` checks.

import { totalmem } from "node:os";
import { LIMITS } from "../api/guard/limits.js";
import { badInput } from "../engine/queens/errors.js";
import { withCommas } from "../engine/queens/wording.js";
import type { TableRoom } from "../service/jobs/shard-processor.js";
import { saveMemoryAbove } from "../service/threads/buffers.js";
import type { Settings } from "./settings.js";

/** What a process runs. */
export interface Role {
  isEmbedded: boolean;
  servesApi: boolean;
  /** The most that it may start. 0 if it runs no jobs. */
  solverThreads: number;
}

export interface MemoryPlan {
  totalMb: number;
  requestThreads: number;
  solverThreads: number;
  cacheMb: number;
  uploadBytes: number;
  exports: number;
  /** For the counter's large tables, on all solver threads together. */
  tableMb: number;
}

const COST_MB = { process: 160, embedded: 130, thread: 20, export: 6, upload: 16 };

/** Of each part: the least that works, the most that helps, and its share of the memory to spare. */
const PARTS = {
  // One for long work, and one for pages.
  requestThreads: { mb: COST_MB.thread, least: 2, most: 5, share: 0.3 },
  cacheMb: { mb: 1, least: 24, most: 256, share: 0.4 },
  // Of the largest size.
  uploads: { mb: COST_MB.upload, least: 2, most: 32, share: 0.1 },
  exports: { mb: COST_MB.export, least: 4, most: 200, share: 0.1 },
};
const SOLVER_SHARE = 0.5;
/** Of the whole figure: from here on, garbage is collected early. */
const TIGHT_SHARE = 0.7;

export function leastMbOf({ isEmbedded, servesApi, solverThreads }: Role): number {
  const api = Object.values(PARTS).reduce((sum, { mb, least }) => sum + mb * least, 0);
  return (
    COST_MB.process +
    (isEmbedded ? COST_MB.embedded : 0) +
    (servesApi ? api : 0) +
    // One, and the spare.
    (solverThreads > 0 ? 2 * COST_MB.thread : 0)
  );
}

/** `cacheMb` is the operator's own choice, which is served before any other part. */
export function planMemory(totalMb: number, role: Role, cacheMb?: number): MemoryPlan {
  let spare = totalMb - leastMbOf(role);
  if (spare < 0) {
    const needs = `${withCommas(leastMbOf(role))} MB of memory, and has ${withCommas(totalMb)}`;
    const smaller = role.isEmbedded ? `, or set DATABASE_URL, which saves ${COST_MB.embedded}` : "";
    throw badInput(
      `This process needs ${needs}. Raise QUEENSIDE_MEMORY_MB or the container's limit${smaller}.`,
    );
  }
  function take({ mb, least, most, share }: (typeof PARTS)["cacheMb"]): number {
    const more = Math.max(Math.min(most - least, Math.floor((share * spare) / mb)), 0);
    spare -= more * mb;
    return least + more;
  }
  const forApi = (part: (typeof PARTS)["cacheMb"]): number => (role.servesApi ? take(part) : 0);
  const chosenCache =
    cacheMb === undefined ? null : forApi({ ...PARTS.cacheMb, most: cacheMb, share: 1 });
  const solver = {
    mb: COST_MB.thread,
    least: 1,
    most: role.solverThreads,
    share: role.servesApi ? SOLVER_SHARE : 1,
  };
  return {
    totalMb,
    solverThreads: role.solverThreads > 0 ? take(solver) : 0,
    requestThreads: forApi(PARTS.requestThreads),
    cacheMb: chosenCache ?? forApi(PARTS.cacheMb),
    uploadBytes: forApi(PARTS.uploads) * LIMITS.messageBytes,
    exports: forApi(PARTS.exports),
    tableMb: spare,
  };
}

/** The least figure, in hundreds, that leaves this much for the counter's tables. */
export function mbForTable(tableMb: number, role: Role, cacheMb?: number): number {
  let totalMb = 100 * Math.ceil(leastMbOf(role) / 100);
  while (planMemory(totalMb, role, cacheMb).tableMb < tableMb) totalMb += 100;
  return totalMb;
}

export function roleOf(settings: Settings, servesApi: boolean): Role {
  const runsJobs = settings.QUEENSIDE_WORKER || !servesApi;
  const solverThreads = runsJobs ? settings.QUEENSIDE_THREADS : 0;
  return { isEmbedded: !settings.DATABASE_URL, servesApi, solverThreads };
}

/** All of a container that is ours alone. Else half of what there is, or more if a start needs it. */
export function defaultMb(role: Role, isMounted: boolean): number {
  const limit = process.constrainedMemory() || Infinity;
  const available = Math.floor(Math.min(limit, totalmem()) / 1e6);
  if (limit < totalmem() && !isMounted) return available;
  return Math.min(available, Math.max(Math.floor(available / 2), leastMbOf(role)));
}

export type Memory = MemoryPlan & TableRoom;

/** Throws if the figure is too small. */
export function takeMemory(settings: Settings, servesApi: boolean, isMounted = false): Memory {
  const role = roleOf(settings, servesApi);
  const { QUEENSIDE_MEMORY_MB: totalMb = defaultMb(role, isMounted), QUEENSIDE_CACHE_MB: cacheMb } =
    settings;
  const worker =
    role.solverThreads > 0
      ? role
      : { ...role, servesApi: false, solverThreads: settings.QUEENSIDE_THREADS };
  const adviceFor = (tableMb: number): string =>
    `This count needs a table of ${tableMb} MB, and no worker has room for one. ` +
    `That takes a QUEENSIDE_MEMORY_MB of ${withCommas(mbForTable(tableMb, worker, cacheMb))}.`;
  const plan = planMemory(totalMb, role, cacheMb);
  saveMemoryAbove(1e6 * TIGHT_SHARE * totalMb);
  return { ...plan, adviceFor };
}
