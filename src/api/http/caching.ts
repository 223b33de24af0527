// What caches may keep: docs/caching.md.

import { crc32 } from "node:zlib";
import type { RequestHandler, Response } from "express";
import { type CacheHint, SETTLED } from "../cache-hints.js";
import type { JsonParts } from "../fast-path/raw-json.js";
import { isNotModified } from "./conditional.js";

/** The directives that only forbid, and so are kept from a header that is already set. */
const RESTRICTIONS = ["no-cache", "must-revalidate", "no-transform"];

/**
 * For a mounted server. The app may require a sign-in, and may add its user's cookie after we have
 * set our headers, so no shared cache may keep a reply.
 */
export const keepPrivate: RequestHandler = (_request, response, next) => {
  response.locals.isPrivate = true;
  next();
};

/**
 * Lets caches keep a reply for `maxAge` seconds, or with null not at all. A header that is already
 * set, as by the app that mounts us, is only ever made stricter.
 */
export function setCacheControl(
  response: Response,
  maxAge: number | null,
  ...restrictions: string[]
): void {
  const earlier = String(response.getHeader("Cache-Control") ?? "").toLowerCase();
  const kept = RESTRICTIONS.filter((name) => restrictions.includes(name) || earlier.includes(name));
  const earlierAge = Number(/max-age="?(\d+)/.exec(earlier)?.[1] ?? Infinity);
  const terms =
    maxAge === null || earlier.includes("no-store")
      ? ["no-store"]
      : [
          response.locals.isPrivate ? "private" : "public",
          `max-age=${Math.min(maxAge, earlierAge)}`,
        ];
  response.setHeader("Cache-Control", [...terms, ...kept].join(", "));
}

export const noStore: RequestHandler = (_request, response, next) => {
  setCacheControl(response, null);
  next();
};

/** Only complete lists are exported. A range counts the plain bytes, so nobody may compress them. */
export const cacheExport: RequestHandler = (_request, response, next) => {
  setCacheControl(response, SETTLED.maxAge, "no-transform");
  next();
};

/** Lets caches keep a GraphQL reply. True if the client has it already, and needs only a 304. */
export function allowCaching(
  response: Response,
  { maxAge }: Required<CacheHint>,
  mediaType: string,
  body: JsonParts,
): boolean {
  // A tag tells apart only the replies to one address, so a checksum will do, and is far quicker than
  // a hash. It is weak because the body may yet be compressed.
  const checksum = body.reduce((sum: number, part) => crc32(part, sum), crc32(mediaType));
  const etag = `W/"${checksum.toString(36)}"`;
  setCacheControl(response, maxAge);
  response.setHeader("ETag", etag).vary("Accept, Accept-Encoding");
  return isNotModified(response.req, etag);
}
