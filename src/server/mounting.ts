// What an app says when it mounts the server in its own: docs/mounting.md.

import type { IncomingMessage } from "node:http";
import type { Mount } from "../api/mount.js";
import type { Authenticate } from "../service/callers/session.js";
import { badInput, ERROR_CODES, QueensideError } from "../engine/queens/errors.js";

export interface MountOptions {
  /** Such as "/queens". Left out: the root. */
  basePath?: string;
  /** Gives the user of a request, from the app's own session. */
  authenticate?: Authenticate;
  /** Other origins of the app itself, whose pages may call as the user of a session. */
  trustedOrigins?: string[];
}

/** The options, checked. The root's `basePath` is "". */
export interface Mounting extends MountOptions {
  basePath: string;
  trustedOrigins: string[];
}

const PATH = /^(\/(?!\.\.?(\/|$))[\w.~@-]+)*\/?$/;
const ORIGIN = /^[a-z][\w+.-]*:\/\/[^/*\s]+\/?$/i;

export function readMounting(options: MountOptions): Mounting {
  const { basePath = "", authenticate, trustedOrigins = [] } = options;
  if (typeof basePath !== "string" || !PATH.test(basePath)) {
    const message = 'basePath must be a path such as "/queens", of letters, digits and . _ ~ @ -';
    throw badInput(message, "basePath");
  }
  if (authenticate != null && typeof authenticate !== "function") {
    throw badInput("authenticate must be a function that gives a request's user.", "authenticate");
  }
  const isOrigin = (text: string): boolean => ORIGIN.test(text) && URL.canParse(text);
  if (!Array.isArray(trustedOrigins) || !trustedOrigins.every(isOrigin)) {
    const message =
      'trustedOrigins must be a list of origins, such as ["https://app.example.com"].';
    throw badInput(message, "trustedOrigins");
  }
  const trim = (text: string): string => text.replace(/\/$/, "");
  return {
    basePath: trim(basePath),
    authenticate: authenticate && withRequestAsGiven(authenticate),
    trustedOrigins: trustedOrigins.map((origin) => trim(new URL(origin).href).toLowerCase()),
  };
}

// Our Express replaces a request's prototype and shortens its URL. `authenticate` is the app's code,
// and may need the app's own, as for `request.app` or `request.ip`.
const prototypes = new WeakMap<IncomingMessage, object>();

export function notingPrototypes(handler: Mount["handler"]): Mount["handler"] {
  return (request, response, next) => {
    prototypes.set(request, Object.getPrototypeOf(request) as object);
    return handler(request, response, next);
  };
}

function withRequestAsGiven(authenticate: Authenticate): Authenticate {
  return async (request: IncomingMessage & { originalUrl?: string }, token) => {
    const { url, originalUrl = url } = request;
    const prototype = Object.getPrototypeOf(request) as object;
    Object.setPrototypeOf(request, prototypes.get(request) ?? prototype);
    request.url = originalUrl;
    try {
      return await authenticate(request, token);
    } catch (error) {
      if (!(error instanceof QueensideError) || Object.hasOwn(ERROR_CODES, error.code)) throw error;
      const message = `authenticate threw the unknown code "${error.code}". Refuse with "FORBIDDEN".`;
      throw new TypeError(message, { cause: error });
    } finally {
      Object.setPrototypeOf(request, prototype);
      request.url = url;
    }
  };
}
