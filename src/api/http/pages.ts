// The explorer and the playground. Both are built ahead of time, and ask nothing of other hosts.

import { fileURLToPath } from "node:url";
import express, { Router } from "express";
import { compressReplies } from "./compression.js";

const ASSETS = fileURLToPath(new URL("../../../dist/assets/", import.meta.url));

const BASE_POLICY =
  "base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'";
const EXPLORER_POLICY = `default-src 'self'; img-src 'self' data:; ${BASE_POLICY}`;
/** GraphiQL is one page, with its scripts, styles, fonts and workers inside it. */
const PLAYGROUND_POLICY = `default-src 'self' 'unsafe-inline' data: blob:; ${BASE_POLICY}`;

export function pageRoutes(): Router {
  return Router()
    .get("/graphql", (request, response, next) => {
      if (request.accepts("json", "html") !== "html") return next();
      response.vary("Accept").type("html");
      response.set({ "Content-Encoding": "gzip", "Content-Security-Policy": PLAYGROUND_POLICY });
      response.sendFile("playground.html.gz", { root: ASSETS });
    })
    .get(
      ["/", "/assets/*file"],
      compressReplies(),
      express.static(`${ASSETS}web`, {
        setHeaders: (response) => response.setHeader("Content-Security-Policy", EXPLORER_POLICY),
      }),
    );
}
