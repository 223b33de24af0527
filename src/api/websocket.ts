// The graphql-ws protocol at /graphql.

import { type IncomingMessage, type Server, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import type { ExecutionArgs } from "graphql";
import { CloseCode, handleProtocols, makeServer, type ServerOptions } from "graphql-ws";
import { WebSocket, WebSocketServer } from "ws";
import { overLimit, QueensideError } from "../queens/errors.js";
import { asGraphQLError } from "./errors.js";
import { type Caller, closeSignal, onExpiry } from "./guard/caller.js";
import { limitOfJson } from "./guard/json-limits.js";
import { BYTES_PER_REQUEST, LIMITS } from "./guard/limits.js";
import type { AdmittedOperation } from "./guard/operations.js";
import { resultsOf } from "./guard/results.js";
import { waitToStart } from "./guard/shares.js";
import { statusOf, TOO_LARGE } from "./http/error-handler.js";
import { LEGACY_PROTOCOL, refuseLegacyClient } from "./legacy-websocket.js";
import { KEEP_ALIVE_MS, type TransportDeps } from "./transport.js";

const GOING_AWAY = 1001;
const MESSAGE_TOO_BIG = 1009;
const TRY_AGAIN_LATER = 1013;
const MAX_REASON_LENGTH = 120;
/** What a client may send for each request counted: an operation, its `complete`, pings. */
const MESSAGES_PER_REQUEST = 10;

/** `ws` closes on an oversized message without saying what the limit is. */
class ExplainingSocket extends WebSocket {
  override close(code?: number, reason?: string | Buffer): void {
    super.close(code, code === MESSAGE_TOO_BIG ? (reason ?? TOO_LARGE) : reason);
  }
}

interface Session {
  socket: WebSocket;
  request: IncomingMessage;
  /** Replaced once `connection_init` has shown a token. */
  caller: Caller;
}

function protocolOptions(deps: TransportDeps): ServerOptions<Record<string, unknown>, Session> {
  const { access, guard, errors } = deps;
  // What `onSubscribe` returns is what these are given.
  const run = (admitted: ExecutionArgs) => resultsOf(admitted as AdmittedOperation);
  return {
    execute: run,
    subscribe: run,
    async onConnect({ extra: session, connectionParams }) {
      const offered = connectionParams?.authorization ?? connectionParams?.Authorization;
      try {
        if (offered)
          session.caller = await access.admit(session.request, offered, session.caller.signal);
        await access.holdConnection(session.caller);
        onExpiry(session.caller, (error) => closeFor(error, session, deps));
        return true;
      } catch (error) {
        closeFor(error, session, deps);
        return false;
      }
    },
    async onSubscribe({ extra: { caller }, subscriptions }, _id, payload) {
      // Counted before any wait, while the operations that were sent after this one are not in it.
      const running = Object.keys(subscriptions).length;
      try {
        await access.countRequests(caller, 1);
        if (running > LIMITS.operationsPerSocket) {
          throw overLimit(
            `A connection's limit is ${LIMITS.operationsPerSocket} operations at once.`,
          );
        }
        await waitToStart(caller);
      } catch (error) {
        return [asGraphQLError(error)];
      }
      const admission = await guard.admit(payload, caller);
      return "errors" in admission ? admission.errors : admission;
    },
    onNext: (_context, _id, _payload, _args, result) => errors.presentResult(result),
    onError: (_context, _id, _payload, refusals) => refusals.map((error) => errors.present(error)),
  };
}

function closeFor(error: unknown, { socket }: Session, { errors }: TransportDeps): void {
  const refusalCode = statusOf(error) === 403 ? CloseCode.Forbidden : TRY_AGAIN_LATER;
  const code = error instanceof QueensideError ? refusalCode : CloseCode.InternalServerError;
  const { message } = errors.present(error);
  const reason = error instanceof QueensideError && error.reason ? `${error.reason}: ` : "";
  socket.close(code, (reason + message).slice(0, MAX_REASON_LENGTH));
}

function keepAlive(socket: WebSocket): void {
  let hasAnswered = true;
  const timer = setInterval(() => {
    if (!hasAnswered) return socket.terminate();
    hasAnswered = false;
    socket.ping();
  }, KEEP_ALIVE_MS);
  socket.on("pong", () => (hasAnswered = true)).once("close", () => clearInterval(timer));
}

/** Returns the function that closes every socket, with the code on which clients reconnect. */
export function serveWebSockets(server: Server, deps: TransportDeps): () => void {
  const { access, errors } = deps;
  const protocol = makeServer(protocolOptions(deps));
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: LIMITS.messageBytes,
    handleProtocols: (offered) =>
      handleProtocols(offered) || (offered.has(LEGACY_PROTOCOL) && LEGACY_PROTOCOL),
    WebSocket: ExplainingSocket,
  });

  function open(socket: WebSocket, request: IncomingMessage, caller: Caller): void {
    // `ws` has closed the socket, with the right code, by the time it reports a client's mistake.
    socket.on("error", () => {});
    if (socket.protocol === LEGACY_PROTOCOL) return refuseLegacyClient(socket);
    const session = { socket, request, caller };
    const fail = (error: unknown): void => closeFor(error, session, deps);
    let messages = 0;
    const onClose = protocol.opened(
      {
        protocol: socket.protocol,
        // Waiting for the write gives a slow client the latest state, and no backlog.
        send: (text) => new Promise((resolve) => socket.send(text, () => resolve())),
        close: (code, reason) => socket.close(code, reason),
        onMessage: (handle) =>
          socket.on("message", (data: Buffer) => {
            const forSize = Math.floor(data.length / BYTES_PER_REQUEST);
            const forNumber = ++messages % MESSAGES_PER_REQUEST === 0 ? 1 : 0;
            access.countRequests(session.caller, forSize + forNumber).catch(fail);
            if (socket.readyState !== socket.OPEN) return;
            const text = data.toString();
            const refusal = limitOfJson(text);
            if (refusal) socket.close(MESSAGE_TOO_BIG, refusal.message);
            else handle(text).catch(fail);
          }),
      },
      session,
    );
    socket.once("close", (code, reason) => void onClose(code, reason.toString()));
    keepAlive(socket);
  }

  async function upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): Promise<void> {
    access.checkSite(request);
    if (request.url?.split("?")[0] !== "/graphql") {
      throw new QueensideError("NOT_FOUND", "WebSockets are served at /graphql.");
    }
    const caller = await access.admit(request, request.headers.authorization, closeSignal(stream));
    sockets.handleUpgrade(request, stream, head, (socket) => open(socket, request, caller));
  }

  server.on("upgrade", (request, stream, head) => {
    stream.on("error", () => {});
    upgrade(request, stream, head).catch((error: unknown) => {
      const status = statusOf(error);
      const headers = "Connection: close\r\nContent-Type: application/json";
      const body = JSON.stringify({ errors: [errors.present(error)] });
      stream.once("finish", () => stream.destroy());
      stream.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${headers}\r\n\r\n${body}`);
    });
  });

  return () => {
    sockets.close();
    for (const socket of sockets.clients) socket.close(GOING_AWAY, "The server is stopping.");
  };
}
