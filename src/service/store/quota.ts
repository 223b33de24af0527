// How many jobs may be live, and how many bytes stored. The public's quota is shared by the same
// rule as threads and memory are, but it is counted in the database, so that it holds across
// processes. This file only decides: make-room.ts counts and evicts.

import { isWithinShare } from "../callers/fair-share.js";
import { overLimit, QueensideError } from "../../engine/queens/errors.js";
import { withCommas } from "../../engine/queens/wording.js";
import type { Eviction } from "./eviction.js";

export interface Quota {
  liveJobs: number;
  bytes: number;
}

/** `total` covers every job, and `public` those that only callers without the token asked for. */
export interface Quotas {
  total: Quota;
  public: Quota;
}

export interface Applicant {
  id: string;
  isPublic: boolean;
  sponsor?: string;
  reservedBytes: number | bigint;
  /** These two are left out for a new job. */
  storedBytes?: bigint;
  progress?: number;
}

/** What all the other jobs use. */
export interface Usage {
  liveJobs: number;
  bytes: number;
  publicLiveJobs: number;
  publicBytes: number;
  /** Of the applicant's sponsor. */
  ownLiveJobs: number;
  ownLiveBytes: number;
  /** The other public callers that have live jobs. */
  otherSponsors: number;
}

export interface Decision {
  /** To try first. If it frees its bytes, count and decide again. */
  eviction: Eviction | null;
  /** The answer if there is nothing to evict. Null lets the job in. */
  refusal: QueensideError | null;
}

export class NoSpace extends QueensideError {}

/** The part of the public's bytes that one caller may take from the others' finished jobs. */
const SHARE_OF_BYTES = 1 / 4;
/** A job that has stored less has shown too little of its final size. */
const SMALL_JOB_BYTES = 100_000;

/** Every job needs room for its bytes. One that becomes live needs a place among the live jobs too. */
export function decideRoom(
  quotas: Quotas,
  usage: Usage,
  job: Applicant,
  becomesLive: boolean,
): Decision {
  const refusal = becomesLive ? refusalOfPlace(quotas, usage, job) : null;
  return refusal ? { eviction: null, refusal } : decideBytes(quotas, usage, job);
}

function refusalOfPlace(quotas: Quotas, usage: Usage, job: Applicant): QueensideError | null {
  const held = usage.ownLiveJobs;
  const isOwed = ({ liveJobs: capacity }: Quota, callers: number): boolean =>
    capacity > 0 && isWithinShare({ capacity, callers, held });
  // The admin and the whole public count as two callers, so the public cannot keep the admin out.
  if (usage.liveJobs >= quotas.total.liveJobs && (job.isPublic || !isOwed(quotas.total, 2))) {
    return tooManyJobs("server's", quotas.total, held);
  }
  const isFull = job.isPublic && usage.publicLiveJobs >= quotas.public.liveJobs;
  if (!isFull || isOwed(quotas.public, usage.otherSponsors + 1)) return null;
  return tooManyJobs("public's", quotas.public, held);
}

function tooManyJobs(whose: string, { liveJobs }: Quota, held: number): QueensideError {
  const own = held > 0 ? `, and you have started ${held}` : "";
  const limit = `The ${whose} limit of ${liveJobs} live jobs is reached${own}`;
  return overLimit(`${limit}. Wait for one to end.`);
}

function decideBytes(quotas: Quotas, usage: Usage, job: Applicant): Decision {
  const bytes = Number(job.reservedBytes);
  const overTotal = usage.bytes + bytes - quotas.total.bytes;
  const overPublic = job.isPublic ? usage.publicBytes + bytes - quotas.public.bytes : 0;
  const excess = Math.max(overTotal, overPublic);
  if (excess <= 0) return { eviction: null, refusal: null };

  const share = SHARE_OF_BYTES * quotas.public.bytes;
  const projected = projectedBytes(job);
  const isInShare = usage.ownLiveBytes + (projected ?? bytes) <= share;
  // A caller is owed one job, however large, but only at its estimated size.
  const isOwed = !job.isPublic || isInShare || (usage.ownLiveJobs === 0 && projected === null);
  const canFit = (projected ?? bytes) <= quotas.public.bytes;
  const reach = isOwed ? "any" : canFit ? "beyond share" : "own";
  const eviction: Eviction = { bytes: excess, share, reach, sponsor: job.sponsor ?? "" };
  // Others' live jobs hold the room, and cannot be evicted until they end.
  if (isInShare && usage.ownLiveJobs === 0 && overTotal <= 0) return { eviction, refusal: null };
  const [whose, quota] = overTotal > 0 ? ["server's", quotas.total] : ["public's", quotas.public];
  const refusal = new NoSpace(
    "LIMIT_EXCEEDED",
    `This job needs about ${withCommas(bytes)} bytes, which passes the ${whose} limit of ` +
      `${withCommas(quota.bytes)} stored bytes by ${withCommas(excess)}.`,
  );
  return { eviction, refusal };
}

/** Where a job that has outgrown its estimate is heading, at its pace so far. Otherwise null. */
function projectedBytes({
  reservedBytes,
  storedBytes = 0n,
  progress = 0,
}: Applicant): number | null {
  const hasOutgrownEstimate = storedBytes >= reservedBytes && storedBytes > SMALL_JOB_BYTES;
  return hasOutgrownEstimate ? Number(storedBytes) / progress : null;
}
