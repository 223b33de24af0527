// WebSockets at /graphql: the upgrade, and the limits on a socket's messages.

import { type IncomingMessage, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { CloseCode, handleProtocols, makeServer } from "graphql-ws";
import { WebSocketServer } from "ws";
import { BYTES_PER_REQUEST } from "../../service/callers/rates.js";
import { badInput, QueensideError } from "../../engine/queens/errors.js";
import type { ErrorPresenter } from "../errors.js";
import type { Front } from "../front.js";
import type { AccessControl } from "../guard/access-control.js";
import { limitOfJson } from "../guard/json-limits.js";
import { LIMITS } from "../guard/limits.js";
import { statusOf } from "../http/error-handler.js";
import { LEGACY_PROTOCOL, refuseLegacyClient } from "./legacy.js";
import { protocolOptions, type Session } from "./protocol.js";
import { MESSAGE_TOO_BIG, Socket } from "./socket.js";

const GOING_AWAY = 1001;
const TRY_AGAIN_LATER = 1013;
const MAX_REASON_LENGTH = 120;
/** What a client may send for each request counted: an operation, its `complete`, pings. */
const MESSAGES_PER_REQUEST = 10;
/** A socket may go this many requests past the rate, so that its pings do not end its subscriptions. */
const GRACE_REQUESTS = 10;

export interface WebSocketDeps {
  access: AccessControl;
  front: Front;
  errors: ErrorPresenter;
}

/** graphql-ws would close the socket on a persisted query that has no text, which HTTP accepts. */
function parseMessage(text: string): unknown {
  try {
    const message = JSON.parse(text) as { type: string; payload: { query?: string } };
    if (message.type === "subscribe") message.payload.query ??= "";
    return message;
  } catch {
    return null;
  }
}

/** Counts a socket's messages towards its caller's rate, and hands on those within the limits. */
function readMessages(session: Session, handle: (message: string) => Promise<void>): void {
  const { socket, fail } = session;
  let [messages, pastRate] = [0, 0];
  socket.on("message", (data: Buffer) => {
    const { rates, caller } = session.connection;
    const forNumber = ++messages % MESSAGES_PER_REQUEST === 0 ? 1 : 0;
    const requests = forNumber + Math.floor(data.length / BYTES_PER_REQUEST);
    if (requests > 0) {
      rates.count(caller, requests).then(
        () => (pastRate = 0),
        (error) => (pastRate += requests) > GRACE_REQUESTS && fail(error),
      );
    }
    if (socket.readyState !== socket.OPEN) return;
    const text = data.toString();
    const refusal = limitOfJson(text);
    if (refusal) socket.close(MESSAGE_TOO_BIG, refusal.message);
    // The library takes a parsed message too, though its type does not say so.
    else handle(parseMessage(text) as string).catch(fail);
  });
}

export interface WebSockets {
  upgrade: (request: IncomingMessage, stream: Duplex, head: Buffer) => void;
  /** Closes every socket, with the code on which clients reconnect. */
  close(): void;
}

export function serveWebSockets({ access, front, errors }: WebSocketDeps): WebSockets {
  const path = `${access.site.basePath}/graphql`;
  const protocol = makeServer(protocolOptions(front, errors));
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: LIMITS.messageBytes,
    handleProtocols: (offered) =>
      handleProtocols(offered) || (offered.has(LEGACY_PROTOCOL) && LEGACY_PROTOCOL),
    WebSocket: Socket,
  });

  /** Upgrades whose caller is not known yet. */
  const waiting = new Set<Duplex>();

  function closeFor(error: unknown, socket: Socket): void {
    const refusalCode = statusOf(error) === 403 ? CloseCode.Forbidden : TRY_AGAIN_LATER;
    const code = error instanceof QueensideError ? refusalCode : CloseCode.InternalServerError;
    const { message } = errors.presentRefusal(error);
    const reason = error instanceof QueensideError && error.reason ? `${error.reason}: ` : "";
    socket.close(code, (reason + message).slice(0, MAX_REASON_LENGTH));
  }

  function open(session: Session): void {
    const { socket } = session;
    // `ws` has closed the socket, with the right code, by the time it reports a client's mistake.
    socket.on("error", () => {});
    if (socket.protocol === LEGACY_PROTOCOL) return refuseLegacyClient(socket);
    const onClose = protocol.opened(
      {
        protocol: socket.protocol,
        send: (text) => socket.sendJson([text]),
        close: (code, reason) => socket.close(code, reason),
        onMessage: (handle) => readMessages(session, handle),
      },
      session,
    );
    socket.once("close", (code, reason) => void onClose(code, reason.toString()));
    socket.keepAlive();
  }

  async function accept(request: IncomingMessage, stream: Duplex, head: Buffer): Promise<void> {
    access.site.check(request);
    if (request.headers.upgrade?.toLowerCase() !== "websocket") {
      throw badInput(
        "The only upgrade served is to a WebSocket. Use HTTP/1.1, with no Upgrade header.",
      );
    }
    if (request.url?.split("?")[0] !== path) {
      throw new QueensideError("NOT_FOUND", `WebSockets are served at ${path}.`);
    }
    const connection = await access.admit(request, stream, { mayShowToken: true });
    const admit = (token?: string) =>
      access.admit(request, stream, { token, requests: token === undefined ? 0 : 1 });
    sockets.handleUpgrade(request, stream, head, (socket) =>
      open({ socket, connection, admit, fail: (error) => closeFor(error, socket) }),
    );
  }

  function upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    waiting.add(stream.on("error", () => {}));
    const accepting = accept(request, stream, head).finally(() => waiting.delete(stream));
    accepting.catch((error: unknown) => {
      const status = statusOf(error);
      const headers = "Connection: close\r\nContent-Type: application/json";
      const body = JSON.stringify({ errors: [errors.presentRefusal(error)] });
      stream.once("finish", () => stream.destroy());
      stream.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${headers}\r\n\r\n${body}`);
    });
  }

  function close(): void {
    sockets.close();
    for (const stream of waiting) stream.destroy();
    for (const socket of sockets.clients) socket.close(GOING_AWAY, "The server is stopping.");
  }

  return { upgrade, close };
}
