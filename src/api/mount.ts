// The API as two functions that an HTTP server calls: an app's own, or the one in http/listener.ts.

import { EventEmitter, once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Duplex } from "node:stream";

export interface Mount {
  /** Answers a request below the base path. Any other is left to `next`, and gives false. */
  handler(
    this: void,
    request: IncomingMessage,
    response: ServerResponse,
    next?: () => void,
  ): boolean;
  /** Takes a WebSocket below the base path. Any other upgrade is left alone, and gives false. */
  upgrade(this: void, request: IncomingMessage, socket: Duplex, head: Buffer): boolean;
  /** Ends subscriptions, and gives other requests two seconds. Later ones get a 503. */
  close(this: void): Promise<void>;
}

export interface Endpoints {
  /** Such as "/queens", or "" for the root. */
  basePath: string;
  /** An app serves us inside its own server. */
  isMounted: boolean;
  request(request: IncomingMessage, response: ServerResponse): void;
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
  closeStreams(): void;
}

/** How long requests in hand may take when the server stops. */
export const GRACE_MS = 2_000;

const STOPPED = JSON.stringify({
  errors: [{ message: "The server has stopped.", extensions: { code: "UNAVAILABLE" } }],
});

/**
 * An Express app works these out from its `trust proxy`, which our own Express would hide from its
 * later hooks, such as the one that renews a secure cookie.
 */
function keepProxyFields(request: IncomingMessage): void {
  for (const name of ["protocol", "hostname", "ip", "ips"].filter((name) => name in request)) {
    const value: unknown = Reflect.get(request, name);
    Object.defineProperty(request, name, { value, configurable: true, writable: true });
  }
}

export function createMount(endpoints: Endpoints): Mount {
  const { basePath } = endpoints;
  const open = new Set<ServerResponse>();
  const events = new EventEmitter();
  let isClosed = false;

  /** A framework that mounts us at a path of its own keeps the whole one as `originalUrl`. */
  function claim(request: IncomingMessage & { originalUrl?: string }): boolean {
    const url = request.originalUrl ?? request.url ?? "";
    const isBelow = url.startsWith(basePath) && "/?".includes(url.charAt(basePath.length));
    if (basePath && !isBelow) return false;
    request.url = url;
    return true;
  }

  function forget(this: ServerResponse): void {
    open.delete(this);
    if (open.size === 0) events.emit("idle");
  }

  return {
    handler(request, response, next) {
      if (!claim(request)) {
        next?.();
        return false;
      }
      if (isClosed) {
        const headers = { "Content-Type": "application/json", "Cache-Control": "no-store" };
        response.writeHead(503, headers).end(STOPPED);
      } else if (!response.closed) {
        open.add(response.on("close", forget));
        if (endpoints.isMounted) keepProxyFields(request);
        endpoints.request(request, response);
      }
      return true;
    },
    upgrade(request, socket, head) {
      if (!claim(request)) return false;
      endpoints.upgrade(request, socket, head);
      return true;
    },
    async close() {
      endpoints.closeStreams();
      if (open.size > 0) {
        const idle = once(events, "idle", { signal: AbortSignal.timeout(GRACE_MS) });
        await idle.catch(() => open.forEach((response) => response.destroy()));
      }
      isClosed = true;
    },
  };
}
