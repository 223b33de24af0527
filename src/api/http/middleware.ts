import { promisify } from "node:util";
import cors from "cors";
import express, { type RequestHandler, type Response } from "express";
import { FairShare } from "../../service/callers/fair-share.js";
import { BYTES_PER_REQUEST } from "../../service/callers/rates.js";
import { badInput, causeOf } from "../../engine/queens/errors.js";
import type { Connection } from "../connection.js";
import type { AccessControl } from "../guard/access-control.js";
import { limitOfJson } from "../guard/json-limits.js";
import { LIMITS } from "../guard/limits.js";
import { HttpError, TOO_LARGE } from "./error-handler.js";

const BODY_IS_GONE =
  "The app has read the body. It must call Queenside's handler sooner, or leave it as request.body.";

export const connectionOf = (response: Response): Connection =>
  response.locals.connection as Connection;

/** Refuses a foreign Host or Origin, and lets any other page read the answer. */
export function checkSite(access: AccessControl): RequestHandler {
  const [allowOrigin, allowSession] = [false, true].map((credentials) =>
    cors({
      origin: true,
      credentials,
      maxAge: 7200,
      exposedHeaders: ["Content-Disposition", "Content-Range", "ETag", "Retry-After"],
    }),
  );
  return (request, response, next) => {
    response.set("X-Content-Type-Options", "nosniff");
    access.site.check(request);
    const allow = access.site.isTrusted(request.headers.origin) ? allowSession : allowOrigin;
    allow(request, response, next);
  };
}

/** Names and counts the caller before any of the body is read. */
export function admitCaller(access: AccessControl): RequestHandler {
  return async ({ headers }, response, next) => {
    const bytes = Number(headers["content-length"] ?? 0);
    if (bytes > LIMITS.messageBytes) throw new HttpError(413, "LIMIT_EXCEEDED", TOO_LARGE);
    const requests = 1 + Math.floor(bytes / BYTES_PER_REQUEST);
    const connection = await access.admit(response.req, response, { requests });
    response.locals.connection = connection;
    // An upload holds memory for as long as its sender likes.
    if (requests > 1 || headers["transfer-encoding"]) await connection.hold();
    await connection.waitToStart();
    next();
  };
}

/** Reads large bodies in turn by caller, and parses only those within the limits. */
export function readJsonBody(maxBytes: number): RequestHandler {
  const room = new FairShare({
    name: "your earlier uploads to end",
    // One caller cannot take it all.
    capacity: Math.min(LIMITS.bytesInFlight, maxBytes / 2),
    canOverdraw: true,
    ceiling: maxBytes,
    maxWaitMs: 1000 * LIMITS.waitSeconds,
  });
  const readText = promisify(
    express.text({
      type: "application/json",
      limit: LIMITS.messageBytes,
      // A compressed body's length would not tell what it costs.
      inflate: false,
      verify({ headers }, response, body) {
        // A body sent in chunks could not be counted beforehand, so later requests answer for it.
        if (headers["content-length"]) return;
        const { rates, caller } = connectionOf(response as Response);
        rates.charge(caller, Math.floor(body.length / BYTES_PER_REQUEST));
      },
    }),
  );
  return async (request, response, next) => {
    const { "content-length": length = 0, "transfer-encoding": chunked } = request.headers;
    if (request.readableDidRead && request.body === undefined) {
      throw new HttpError(500, "INTERNAL_SERVER_ERROR", BODY_IS_GONE);
    }
    const bytes = chunked ? LIMITS.messageBytes : Number(length);
    const release =
      bytes > BYTES_PER_REQUEST ? await room.take(connectionOf(response).memoryUser, bytes) : null;
    try {
      await readText(request, response);
      if (request.body !== undefined) request.body = parseBody(textOf(request.body));
    } finally {
      release?.();
    }
    next();
  };
}

/** An app in front may have read the body already. What it parsed is held to the same limits. */
function textOf(body: unknown): string {
  if (typeof body === "string" || Buffer.isBuffer(body)) return body.toString();
  try {
    return JSON.stringify(body);
  } catch {
    throw new HttpError(
      413,
      "LIMIT_EXCEEDED",
      "The message's JSON has too many levels of nesting.",
    );
  }
}

function parseBody(text: string): unknown {
  const refusal = limitOfJson(text);
  if (refusal) throw new HttpError(413, refusal.code, refusal.message);
  try {
    return text ? JSON.parse(text) : {};
  } catch (error) {
    throw badInput(`The body is not valid JSON: ${causeOf(error)}`);
  }
}
