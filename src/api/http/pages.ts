// The explorer and the playground. Both are built ahead of time, and ask nothing of other hosts.

import { createReadStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import { createGunzip } from "node:zlib";
import express, { type Request, type Router } from "express";
import { setCacheControl } from "./caching.js";
import { compressReplies } from "./compression.js";
import { mediaTypeOf } from "./media-type.js";

const ASSETS = fileURLToPath(new URL("../../../dist/assets/", import.meta.url));

const BASE_POLICY =
  "base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'";
const EXPLORER_POLICY = `default-src 'self'; img-src 'self' data:; ${BASE_POLICY}`;
/** GraphiQL is one page, with its scripts, styles, fonts and workers inside it. */
const PLAYGROUND_POLICY = `default-src 'self' 'unsafe-inline' data: blob:; ${BASE_POLICY}`;

const PLAYGROUND = "playground.html.gz";

function wantsPlayground(request: Request): boolean {
  if (request.accepts("json", "html") !== "html") return false;
  // Java's client prefers HTML too. But only a browser, which may bring a link to a query, names XHTML.
  const hasOperation = "query" in request.query || "extensions" in request.query;
  return !hasOperation || !mediaTypeOf(request) || /xhtml/.test(request.headers.accept ?? "");
}

export function pageRoutes(router: Router): void {
  router
    .get("/graphql", async (request, response, next) => {
      if (!wantsPlayground(request)) return next();
      setCacheControl(response, 0);
      response.vary("Accept, Accept-Encoding").type("html");
      response.set("Content-Security-Policy", PLAYGROUND_POLICY);
      if (request.acceptsEncodings("gzip")) {
        response.set("Content-Encoding", "gzip").sendFile(PLAYGROUND, { root: ASSETS });
      } else {
        await pipeline(createReadStream(ASSETS + PLAYGROUND), createGunzip(), response);
      }
    })
    .get(
      ["/", "/assets/*file"],
      compressReplies(),
      express.static(`${ASSETS}web`, {
        setHeaders(response) {
          setCacheControl(response, 0);
          response.setHeader("Content-Security-Policy", EXPLORER_POLICY);
        },
      }),
    );
}
