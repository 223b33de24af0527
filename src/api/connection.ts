import { setMaxListeners } from "node:events";
import { ServerResponse } from "node:http";
import type { Writable } from "node:stream";
import type { Caller } from "../service/callers/caller.js";
import { FairShare } from "../service/callers/fair-share.js";
import type { Rates } from "../service/callers/rates.js";
import { expiredToken } from "../service/callers/tokens.js";
import type { QueensideError } from "../engine/queens/errors.js";

/** Keeps proxies from closing a quiet connection, and finds one whose client has gone. */
export const KEEP_ALIVE_MS = 15_000;

/** A timer set for longer than this fires at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** How many public requests start in one turn of the event loop, before callers take turns. */
const starts = new FairShare({ name: "the server", capacity: 4, canOverdraw: true });

let connectionCount = 0;

/** A signal for any number of listeners, which aborts when `end` is called. */
export function createEnding(): { signal: AbortSignal; end: () => void } {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  return { signal: controller.signal, end: () => controller.abort("ended") };
}

function onClose(stream: Writable, listener: () => void): void {
  if (stream.closed) listener();
  else stream.once("close", listener);
}

/** A client leaves by closing its socket. Signals are slow to make, so its requests share one. */
const signalsBySocket = new WeakMap<Writable, AbortSignal>();

function signalOf(channel: Writable): AbortSignal {
  const socket =
    channel instanceof ServerResponse ? (channel as ServerResponse).req.socket : channel;
  const known = signalsBySocket.get(socket);
  if (known) return known;
  const { signal, end } = createEnding();
  onClose(socket, end);
  signalsBySocket.set(socket, signal);
  return signal;
}

/** A request or a socket that has been let in. */
export class Connection {
  /** Its signal aborts when the client leaves. */
  readonly caller: Caller & { signal: AbortSignal };
  readonly #id = ++connectionCount;
  #held?: Promise<void>;

  constructor(
    caller: Caller,
    /** The server's address as this client knows it, with no slash at the end. */
    readonly baseUrl: string,
    readonly rates: Rates,
    private readonly channel: Writable,
  ) {
    this.caller = { ...caller, signal: signalOf(channel) };
  }

  /**
   * The caller as it shares memory, which a slow client can hold for long. Each of the admin's
   * connections has a share of its own, because on a server with no token every client is the admin.
   */
  get memoryUser(): Caller {
    const { caller } = this;
    return caller.budget.isPublic ? caller : { ...caller, key: `connection:${this.#id}` };
  }

  /** Counts it among the caller's open connections, once, until it closes. */
  hold(): Promise<void> {
    return (this.#held ??= this.rates.connect(this.caller).then((end) => this.onClose(end)));
  }

  /** Spreads a burst of requests out, since parsing and validating them all would stop the server. */
  async waitToStart(): Promise<void> {
    if (this.caller.budget.isPublic) setImmediate(await starts.take(this.caller));
  }

  /** Calls `refuse` if the caller's token expires before the connection closes. */
  onExpiry(refuse: (error: QueensideError) => void): void {
    const { expiresAt } = this.caller;
    if (expiresAt === undefined) return;
    const timer = setTimeout(
      () => (Date.now() < expiresAt ? this.onExpiry(refuse) : refuse(expiredToken(expiresAt))),
      Math.min(expiresAt - Date.now(), MAX_TIMER_MS),
    );
    this.onClose(() => clearTimeout(timer));
  }

  onClose(listener: () => void): void {
    onClose(this.channel, listener);
  }
}
