import cors from "cors";
import express, { type RequestHandler, type Response } from "express";
import type { Caller } from "../context.js";
import { closeSignal, type Gate } from "../guard/gate.js";
import { BYTES_PER_REQUEST, LIMITS } from "../guard/limits.js";
import { HttpRefusal, TOO_LARGE } from "./refusals.js";

export const callerOf = (response: Response): Caller => response.locals.caller as Caller;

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
    const caller = await gate.admit(
      response.req,
      headers.authorization,
      closeSignal(response),
      requests,
    );
    response.locals.caller = caller;
    // An upload holds memory for as long as its sender likes.
    if (requests > 1 || headers["transfer-encoding"]) await gate.holdConnection(caller);
    next();
  };
}

export function readJsonBody(gate: Gate): RequestHandler {
  return express.json({
    limit: LIMITS.messageBytes,
    // A compressed body's length would not tell what it costs.
    inflate: false,
    verify({ headers }, response, body) {
      // A body sent in chunks could not be counted beforehand, so later requests answer for it.
      const requests = headers["content-length"] ? 0 : Math.floor(body.length / BYTES_PER_REQUEST);
      gate.countRequests(callerOf(response as Response), requests).catch(() => {});
    },
  });
}
