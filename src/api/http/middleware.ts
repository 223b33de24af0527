import cors from "cors";
import express, { type RequestHandler, type Response } from "express";
import type { AccessControl } from "../guard/access-control.js";
import { type Caller, closeSignal } from "../guard/caller.js";
import { BYTES_PER_REQUEST, LIMITS } from "../guard/limits.js";
import { HttpError, TOO_LARGE } from "./error-handler.js";

export const callerOf = (response: Response): Caller => response.locals.caller as Caller;

/** Refuses a foreign Host or Origin, and lets any other page read the answer. */
export function checkSite(access: AccessControl): RequestHandler {
  const allowOrigin = cors({
    origin: true,
    maxAge: 7200,
    exposedHeaders: ["Content-Disposition", "Content-Range", "ETag", "Retry-After"],
  });
  return (request, response, next) => {
    response.set("X-Content-Type-Options", "nosniff");
    access.checkSite(request);
    allowOrigin(request, response, next);
  };
}

/** Names and counts the caller before any of the body is read. */
export function admitCaller(access: AccessControl): RequestHandler {
  return async ({ headers }, response, next) => {
    const bytes = Number(headers["content-length"] ?? 0);
    if (bytes > LIMITS.messageBytes) throw new HttpError(413, "LIMIT_EXCEEDED", TOO_LARGE);
    const requests = 1 + Math.floor(bytes / BYTES_PER_REQUEST);
    const caller = await access.admit(
      response.req,
      headers.authorization,
      closeSignal(response),
      requests,
    );
    response.locals.caller = caller;
    // An upload holds memory for as long as its sender likes.
    if (requests > 1 || headers["transfer-encoding"]) await access.holdConnection(caller);
    next();
  };
}

export function readJsonBody(access: AccessControl): RequestHandler {
  return express.json({
    limit: LIMITS.messageBytes,
    // A compressed body's length would not tell what it costs.
    inflate: false,
    verify({ headers }, response, body) {
      // A body sent in chunks could not be counted beforehand, so later requests answer for it.
      const requests = headers["content-length"] ? 0 : Math.floor(body.length / BYTES_PER_REQUEST);
      access.countRequests(callerOf(response as Response), requests).catch(() => {});
    },
  });
}
