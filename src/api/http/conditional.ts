// Preconditions and ranges, by sections 13 and 14 of RFC 9110, for a file with an ETag and no date.
// Express's `request.fresh` will not do: it gives up on the `no-cache` that `fetch` sends.

import type { Request } from "express";
import type { ByteRange } from "../../service/exports/file-bytes.js";
import { withCommas } from "../../engine/queens/wording.js";
import { HttpError } from "./error-handler.js";

const SUFFIX_LENGTH = /(?<=[=,]\s*-)\d+/g;

const isWeak = (etag: string): boolean => etag.startsWith("W/");
const withoutWeakness = (etag: string): string => etag.replace(/^W\//, "");
const tagsIn = (header: string): string[] => header.match(/(W\/)?"[^"]*"/g) ?? [];

/** Throws 412 unless `If-Match` is absent, or names exactly these bytes. */
export function checkIfMatch(request: Request, etag: string): void {
  const header = request.get("If-Match") ?? "*";
  if (header === "*" || (!isWeak(etag) && tagsIn(header).includes(etag))) return;
  const message = isWeak(etag)
    ? "This file's ETag is weak, so If-Match cannot name it. Ask again without If-Match."
    : `If-Match does not name this file, whose ETag is ${etag}. Download it again from the start.`;
  throw new HttpError(412, "BAD_USER_INPUT", message);
}

export function isNotModified(request: Request, etag: string): boolean {
  const header = request.get("If-None-Match") ?? "";
  return header === "*" || tagsIn(header).map(withoutWeakness).includes(withoutWeakness(etag));
}

/** Null for the whole file, which also answers several ranges, another unit or a malformed range. */
export function rangeOf(request: Request, size: number, etag: string): ByteRange | null {
  const header = request.get("Range") ?? "";
  if (request.method !== "GET" || !/^bytes=/i.test(header)) return null;
  if ((request.get("If-Range") ?? etag) !== etag) return null;
  // The end of an empty file can be asked for, but Content-Range has no way to describe it.
  if (size === 0 && header.match(SUFFIX_LENGTH)?.some(Number)) return null;

  // A suffix longer than the file means all of it, but Express would drop it as unsatisfiable.
  request.headers.range = header.replace(SUFFIX_LENGTH, (length) => `${Math.min(+length, size)}`);
  const ranges = request.range(size, { combine: true });
  if (ranges === -1) {
    const message = `The range holds no byte of the file, which has ${withCommas(size)} bytes.`;
    throw new HttpError(416, "BAD_USER_INPUT", message, { "Content-Range": `bytes */${size}` });
  }
  const isUsable = Array.isArray(ranges) && ranges.length === 1;
  return isUsable ? { start: ranges[0].start, end: ranges[0].end + 1 } : null;
}
