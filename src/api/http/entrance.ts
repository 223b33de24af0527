import { finished } from "node:stream/promises";
import cors from "cors";
import type { RequestHandler, Response } from "express";
import type { Caller } from "../context.js";
import type { Gate } from "../guard/gate.js";
import { BYTES_PER_REQUEST, LIMITS } from "../guard/limits.js";
import { HttpRefusal, TOO_LARGE } from "./refusals.js";

export const callerOf = (response: Response): Caller => response.locals.caller as Caller;

/** Counts the response as one of the caller's connections, until it ends. */
export function holdConnection(gate: Gate, response: Response): Promise<void> {
  const closed = finished(response).catch(() => {});
  return gate.holdConnection(callerOf(response), closed);
}

/** Refuses a foreign Host or Origin, and lets any other page read the answer. */
export function checkSite(gate: Gate): RequestHandler {
  const allowOrigin = cors({
    origin: true,
    maxAge: 7200,
    exposedHeaders: ["Content-Disposition", "Content-Range", "ETag", "Retry-After"],
  });
  return (request, response, next) => {
    response.set("X-Content-Type-Options", "nosniff");
    gate.checkSite(request);
    allowOrigin(request, response, next);
  };
}

/** Names and counts the caller before any of the body is read. */
export function admitCaller(gate: Gate): RequestHandler {
  return async ({ headers }, response, next) => {
    const bytes = Number(headers["content-length"] ?? 0);
    if (bytes > LIMITS.messageBytes) throw new HttpRefusal(413, "LIMIT_EXCEEDED", TOO_LARGE);
    const requests = 1 + Math.floor(bytes / BYTES_PER_REQUEST);
    response.locals.caller = await gate.admit(response.req, headers.authorization, requests);
    // An upload holds memory for as long as its sender likes.
    if (requests > 1 || headers["transfer-encoding"]) await holdConnection(gate, response);
    next();
  };
}
