// Who has asked for each job. A writer holds the job's row, so that the last withdrawal and a new
// request cannot miss each other.

import { ANONYMOUS, GUEST_PREFIX } from "../callers/caller.js";
import type { Client, Database } from "./database.js";

/** Guest tokens are free, so one job remembers only this many guests, the latest. */
export const MAX_GUESTS_PER_JOB = 10_000;

export interface JobRequest {
  jobId: string;
  requester: string;
}

export async function addRequest(client: Client, request: JobRequest): Promise<void> {
  await client.jobRequest.createMany({ data: [request], skipDuplicates: true });
}

/** Those who are forgotten still want the job, as callers with no token do. */
export async function forgetOldGuests(client: Client, jobId: string): Promise<void> {
  const forgotten = await client.$executeRaw`
    DELETE FROM "JobRequest" WHERE "jobId" = ${jobId}::uuid AND requester IN (
      SELECT requester FROM "JobRequest"
      WHERE "jobId" = ${jobId}::uuid AND starts_with(requester, ${GUEST_PREFIX})
      ORDER BY "createdAt" DESC OFFSET ${MAX_GUESTS_PER_JOB}
    )`;
  if (forgotten > 0) await addRequest(client, { jobId, requester: ANONYMOUS });
}

/** False if there was no such request. */
export async function removeRequest(client: Client, request: JobRequest): Promise<boolean> {
  return (await client.jobRequest.deleteMany({ where: request })).count > 0;
}

export async function isWanted(client: Client, jobId: string): Promise<boolean> {
  return (await client.jobRequest.findFirst({ where: { jobId } })) !== null;
}

/** For each of the requests, whether it has been made. */
export async function hasRequests(
  database: Database,
  requests: readonly JobRequest[],
): Promise<boolean[]> {
  const distinct = (name: keyof JobRequest): string[] => [
    ...new Set(requests.map((request) => request[name])),
  ];
  const found = await database.sql<JobRequest>`
    SELECT "jobId", requester FROM "JobRequest"
    WHERE "jobId" IN (SELECT unnest(${distinct("jobId")}::uuid[]))
      AND requester IN (SELECT unnest(${distinct("requester")}::text[]))`;
  const keys = new Set(found.map(({ jobId, requester }) => jobId + requester));
  return requests.map(({ jobId, requester }) => keys.has(jobId + requester));
}
