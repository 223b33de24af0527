import { finished } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { Request, RequestHandler } from "express";
import { QueensideError, quote } from "../../queens/errors.js";
import { EXPORT_FORMATS, type ExportFormat, EXTENSIONS } from "../../queens/formats.js";
import { withCommas } from "../../queens/wording.js";
import { BoardFile } from "../../solutions/board-file.js";
import type * as solutionTasks from "../../solutions/tasks.js";
import { DamagedJob } from "../../store/damage.js";
import { hasAllBoards, type Job, jobNotFound } from "../../store/job.js";
import { findJob } from "../../store/read-jobs.js";
import type { Remote } from "../../threads/pool.js";
import type { Services } from "../context.js";
import { claimantOf } from "../guard/shares.js";
import { HttpError } from "./error-handler.js";
import { ExportPlaces, untilStalled } from "./export-places.js";
import { callerOf } from "./middleware.js";

export interface ExportOptions {
  /** Apart from those that read pages, so that exports cannot starve them. */
  threads: Remote<typeof solutionTasks>;
  maxExports: number;
}

export const EXPORT_ROUTE = "/export/:id.:extension";

export function exportPath(jobId: string, format: ExportFormat): string {
  return `/export/${jobId}.${format.toLowerCase()}`;
}

async function findExport(
  { database }: Services,
  { id, extension }: Record<string, string>,
): Promise<{ job: Job; format: ExportFormat }> {
  const format = extension.toUpperCase() as ExportFormat;
  if (!Object.hasOwn(EXPORT_FORMATS, format)) {
    const message = `There is no format ${quote(extension)}. Use one of ${EXTENSIONS.join(", ")}.`;
    throw new QueensideError("NOT_FOUND", message);
  }
  const job = await findJob(database, id);
  if (!job) throw jobNotFound(id);
  // A download that meets damage half-way can only be cut short, so the next one says why.
  if (job.isDamaged) throw new DamagedJob(id, "an earlier read found a fault");
  if (hasAllBoards(job)) return { job, format };
  throw new QueensideError("NOT_SOLVED", "Only a COMPLETED job with the goal ALL can be exported.");
}

/** Null for the whole file, which also answers several ranges or a malformed one. */
function rangeOf(
  request: Request,
  size: number,
  etag: string,
): { start: number; end: number } | null {
  if (request.method !== "GET" || (request.get("If-Range") ?? etag) !== etag) return null;
  const ranges = request.range(size, { combine: true });
  if (ranges === -1) {
    const message = `The range lies past the end of the file, which has ${withCommas(size)} bytes.`;
    throw new HttpError(416, "BAD_USER_INPUT", message, { "Content-Range": `bytes */${size}` });
  }
  const isUsable = Array.isArray(ranges) && ranges.type === "bytes" && ranges.length === 1;
  return isUsable ? { start: ranges[0].start, end: ranges[0].end + 1 } : null;
}

export function createExportRoute(services: Services, options: ExportOptions): RequestHandler {
  const places = new ExportPlaces(options.maxExports);

  return async (request, response) => {
    const { job, format } = await findExport(services, request.params as Record<string, string>);
    const caller = callerOf(response);
    const threads = options.threads.forCaller(claimantOf(caller));
    const list = services.solutionService.listOfJob(job);
    const file = new BoardFile(list, format, threads);
    // The bytes follow from the problem and the format, whichever job or storage gives them.
    const etag = `"${job.problemKey}-${format}"`;
    const range = rangeOf(request, file.size, etag);
    const { start, end } = range ?? { start: 0, end: file.size };
    if (request.method === "GET") finished(response, places.take(caller));

    // Damage at the start of the list can still get a proper reply.
    await list.ranges(0, Math.min(list.count, 1));

    response.set({ ETag: etag, "Accept-Ranges": "bytes" });
    if (request.fresh) return void response.status(304).end();
    response.attachment(
      `queens-${job.n}${job.problem.fundamental ? "-fundamental" : ""}.${format.toLowerCase()}`,
    );
    response.type(EXPORT_FORMATS[format].mediaType).set("Content-Length", String(end - start));
    if (range) response.status(206).set("Content-Range", `bytes ${start}-${end - 1}/${file.size}`);
    if (request.method === "HEAD") return void response.end();

    response.flushHeaders();
    try {
      await pipeline(untilStalled(file.bytes(start, end), response), response);
    } catch (error) {
      const hasReaderLeft = (error as NodeJS.ErrnoException).code?.startsWith("ERR_STREAM");
      if (!hasReaderLeft) throw error;
    }
  };
}
