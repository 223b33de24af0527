/**
 * Shares PGlite's one session between many connections.
 *
 * Requests run whole and in order of arrival, except that a connection inside a transaction has
 * the session to itself. Each connection has its own LISTEN channels and the settings that it
 * started with (`options: "-c name=value"`). All other session state is shared, so advisory locks
 * exclude nobody. COPY, cursors and cancel requests are not supported.
 */

import { listenOnlyTo, trackChannels } from "./channels.js";
import type { Execute } from "./session.js";
import * as wire from "./wire.js";

export interface Transport {
  send(id: number, messages: Buffer[]): void;
  end(id: number): void;
}

class Connection {
  readonly reader = new wire.MessageReader("client");
  readonly channels = new Set<string>();
  /** SQL that gives the session this connection's settings. Unset until its startup message. */
  setup?: string;
  /** The messages of a request that has not all arrived. */
  partial: Buffer[] = [];

  constructor(readonly id: number) {}
}

export class Multiplexer {
  readonly #connections = new Map<number, Connection>();
  /** The Parse message behind each named statement. */
  readonly #statements = new Map<string, Buffer>();
  #waiting: { connection: Connection; request: Buffer[] }[] = [];
  /** The connection that is inside a transaction. */
  #owner?: Connection;
  #currentSetup?: string;
  #haveChannelsChanged = false;

  constructor(
    private readonly execute: Execute,
    private readonly transport: Transport,
  ) {}

  receive(id: number, bytes: Buffer): void {
    const connection = this.#connections.get(id) ?? new Connection(id);
    this.#connections.set(id, connection);
    for (const message of connection.reader.read(bytes)) this.#accept(connection, message);
    this.#drain();
  }

  disconnect(id: number): void {
    const connection = this.#connections.get(id);
    if (!connection) return;
    this.#connections.delete(id);
    this.#waiting = this.#waiting.filter((item) => item.connection !== connection);
    this.#haveChannelsChanged ||= connection.channels.size > 0;
    if (this.#owner === connection) {
      this.execute(wire.query("ROLLBACK"));
      this.#owner = undefined;
    }
    this.#drain();
  }

  #accept(connection: Connection, message: Buffer): void {
    if (!connection.setup) {
      const sets = wire.startupSettings(message).map(([name, value]) => `SET ${name} = ${value}`);
      connection.setup = ["RESET ALL", ...sets].join("; ");
      this.transport.send(connection.id, wire.GREETING);
    } else if (message[0] === wire.FromClient.TERMINATE) {
      this.transport.end(connection.id);
    } else {
      connection.partial.push(message);
      if (message[0] === wire.FromClient.SYNC || message[0] === wire.FromClient.QUERY) {
        this.#waiting.push({ connection, request: connection.partial.splice(0) });
      }
    }
  }

  #drain(): void {
    for (;;) {
      if (!this.#owner && this.#haveChannelsChanged) this.#listenForAll();
      const next = this.#waiting.findIndex(
        ({ connection }) => !this.#owner || connection === this.#owner,
      );
      if (next < 0) return;
      const [{ connection, request }] = this.#waiting.splice(next, 1);
      this.#run(connection, request);
    }
  }

  #run(connection: Connection, request: Buffer[]): void {
    if (this.#currentSetup !== connection.setup) {
      this.execute(wire.query(connection.setup!));
      this.#currentSetup = connection.setup;
    }
    for (const message of request) this.#makeWayForStatement(message);

    const response = this.execute(Buffer.concat(request));
    this.#owner = wire.isIdle(response.at(-1)!) ? undefined : connection;
    if (trackChannels(connection.channels, request, response)) this.#haveChannelsChanged = true;

    const isNotification = (message: Buffer) => message[0] === wire.FromServer.NOTIFICATION;
    const reply = response.filter((message) => !isNotification(message));
    for (const notification of response.filter(isNotification)) this.#notify(notification);
    this.transport.send(connection.id, reply);
  }

  /** Each connection of a pool prepares the same named statement, which a session holds once. */
  #makeWayForStatement(message: Buffer): void {
    const name = wire.statementName(message);
    if (!name) return;
    const known = this.#statements.get(name);
    if (!known) this.#statements.set(name, Buffer.from(message));
    else if (known.equals(message)) this.execute(wire.closeStatement(name));
  }

  #notify(notification: Buffer): void {
    const channel = wire.channelOf(notification);
    for (const { id, channels } of this.#connections.values()) {
      if (channels.has(channel)) this.transport.send(id, [notification]);
    }
  }

  /** One connection's UNLISTEN must not silence the others. */
  #listenForAll(): void {
    const channels = [...this.#connections.values()].flatMap(({ channels }) => [...channels]);
    this.execute(wire.query(listenOnlyTo(channels)));
    this.#haveChannelsChanged = false;
  }
}
