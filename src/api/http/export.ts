import { finished } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type { RequestHandler, Response } from "express";
import { fileBytes } from "../../service/exports/file-bytes.js";
import { type FileOptions, sliceOf } from "../../service/exports/file-options.js";
import { sectionsOf, sizeOf } from "../../service/exports/sections.js";
import type * as exportTasks from "../../service/exports/tasks.js";
import { QueensideError } from "../../engine/queens/errors.js";
import { EXPORT_FORMATS } from "../../engine/queens/formats.js";
import type { Problem } from "../../engine/queens/problem.js";
import type { BoardList } from "../../service/solutions/board-list.js";
import { DamagedJob } from "../../service/store/damage.js";
import { jobNotFound, problemFromId } from "../../service/store/job.js";
import { findJob } from "../../service/store/read-jobs.js";
import type { Remote } from "../../service/threads/pool.js";
import type { Context } from "../context.js";
import type { Front } from "../front.js";
import { searchFee } from "../guard/prices.js";
import { withNextSteps } from "../schema/unsolved.js";
import { Scope } from "../scope.js";
import { checkIfMatch, isNotModified, rangeOf } from "./conditional.js";
import { downloadName, parseExportName } from "./export-name.js";
import { ExportPlaces, untilStalled } from "./export-places.js";
import { connectionOf } from "./middleware.js";

export interface ExportOptions {
  /** Never all of them, so that exports cannot starve pages. */
  threads: Remote<typeof exportTasks>;
  maxExports: number;
  /** How many exports the memory has room for. */
  room: number;
}

export const EXPORT_ROUTE = "/export/:name";

/** Higher levels take several times as long, and would be slower than most networks. */
const GZIP = { level: 1, chunkSize: 64 * 1024 };

type Download = Pick<BoardList, "problem" | "key" | "count" | "ranges">;

/** It goes on from any other complete source if a job loses its boards. */
async function listOfProblem(context: Context, problem: Problem): Promise<Download> {
  const { solutionService } = context;
  const explain = withNextSteps(context, problem, "page");
  let list: BoardList | undefined;
  const read = <Result>(work: (whole: BoardList) => Promise<Result>): Promise<Result> =>
    solutionService
      .read(problem, (found) => work((list = found.requireAll("A download"))), list)
      .catch(explain);
  const { key, count } = await read((whole) => Promise.resolve(whole));
  return { problem, key, count, ranges: (from, to) => read((whole) => whole.ranges(from, to)) };
}

/** `id` is a job's, or a problem's. */
async function findList(context: Context, id: string, isRange: boolean): Promise<Download> {
  const problem = problemFromId(id);
  if (problem) {
    // A reader of Parquet asks for hundreds of ranges of one list.
    if (!isRange) context.scope.charge(searchFee({ problem }));
    return listOfProblem(context, problem);
  }
  const job = await findJob(context.database, id);
  if (!job) throw jobNotFound(id);
  // A download that meets damage half-way can only be cut short, so the next one says why.
  if (job.isDamaged) throw new DamagedJob(id, "an earlier read found a fault");
  const list = context.solutionService.listOfJob(job);
  if (list) return list;
  throw new QueensideError("NOT_SOLVED", "Only a COMPLETED job with the goal ALL can be exported.");
}

/**
 * The bytes follow from the problem and the options, whichever source gives the boards. Compressed
 * bytes also depend on the version of zlib, so their tag is weak.
 */
function etagOf(list: Download, options: FileOptions): string {
  const { format, header, index, gzip } = options;
  const { revision } = EXPORT_FORMATS[format];
  const { from, to } = sliceOf(options, list.count);
  const layout = [format, revision && `r${revision}`, header && "header", index && "index"];
  const parts = [list.key, ...layout, to - from < list.count && `${from}-${to}`, gzip && "gzip"];
  return `${gzip ? "W/" : ""}"${parts.filter(Boolean).join("-")}"`;
}

/** A reader that leaves also fails the batches that wait in its turn, which is no fault. */
async function* whileWanted(
  bytes: AsyncIterable<Uint8Array>,
  response: Response,
): AsyncGenerator<Uint8Array> {
  try {
    yield* untilStalled(bytes, response);
  } catch (error) {
    if (!response.destroyed) throw error;
  }
}

export function createExportRoute(
  front: Front,
  { threads, maxExports, room }: ExportOptions,
): RequestHandler {
  const places = new ExportPlaces(Math.min(maxExports, room), room);

  return async (request, response) => {
    const { id, options } = parseExportName(request.params.name as string, request.query);
    const { format, gzip } = options;
    const context = front.contextOf(new Scope(connectionOf(response)));
    const list = await findList(context, id, "range" in request.headers);
    const sections = sectionsOf(options, list.problem.n, list.count);
    const etag = etagOf(list, options);
    checkIfMatch(request, etag);
    if (isNotModified(request, etag)) return void response.status(304).set("ETag", etag).end();

    // A file whose length is known only once it is sent has no ranges.
    const size = gzip ? null : sizeOf(sections);
    const range = size === null ? null : rangeOf(request, size, etag);
    if (range) finished(response, await places.waitFor(context.caller));
    else if (request.method === "GET") finished(response, places.take(context.caller));

    // Damage at the start of the file can still get a proper reply.
    const { from, to } = sliceOf(options, list.count);
    await list.ranges(from, Math.min(from + 1, to));

    response.set({ ETag: etag, "Accept-Ranges": size === null ? "none" : "bytes" });
    response.attachment(downloadName(list.problem, options));
    response.type(gzip ? "application/gzip" : EXPORT_FORMATS[format].mediaType);
    if (size !== null) response.set("Content-Length", `${range ? range.end - range.start : size}`);
    if (range) {
      response.status(206).set("Content-Range", `bytes ${range.start}-${range.end - 1}/${size}`);
    }
    if (request.method === "HEAD") return void response.end();
    const source = { list, threads: threads.forCaller(context.caller) };
    const bytes = whileWanted(fileBytes(sections, source, range), response);
    response.flushHeaders();
    await (gzip ? pipeline(bytes, createGzip(GZIP), response) : pipeline(bytes, response));
  };
}
