/**
 * The little of Postgres's wire protocol that sharing a session takes. A message is a type byte,
 * a length that counts itself, and a body: https://www.postgresql.org/docs/current/protocol.html
 */

const code = (letter: string): number => letter.charCodeAt(0);

export const FromClient = {
  CLOSE: code("C"),
  PARSE: code("P"),
  QUERY: code("Q"),
  SYNC: code("S"),
  TERMINATE: code("X"),
};

export const FromServer = {
  AUTHENTICATION: code("R"),
  COMMAND_COMPLETE: code("C"),
  ERROR: code("E"),
  NOTIFICATION: code("A"),
  READY: code("Z"),
};

const HEADER_BYTES = 5;
const IDLE = "I";

function message(type: number, body: string): Buffer {
  const bytes = Buffer.concat([Buffer.alloc(HEADER_BYTES, type), Buffer.from(body)]);
  bytes.writeInt32BE(bytes.length - 1, 1);
  return bytes;
}

/** The NUL-terminated strings of a message's body, after `skip` bytes. */
const strings = (bytes: Buffer, skip = 0): string[] =>
  bytes.toString("utf8", HEADER_BYTES + skip).split("\0");

/** Lets a client in, with no password. */
export const GREETING = [
  message(FromServer.AUTHENTICATION, "\0\0\0\0"),
  message(FromServer.READY, IDLE),
];

export const query = (sql: string): Buffer => message(FromClient.QUERY, `${sql}\0`);

export const closeStatement = (name: string): Buffer =>
  Buffer.concat([message(FromClient.CLOSE, `S${name}\0`), message(FromClient.SYNC, "")]);

export const isIdle = (ready: Buffer): boolean => ready[HEADER_BYTES] === code(IDLE);

export const commandTag = (complete: Buffer): string => strings(complete)[0];

export const channelOf = (notification: Buffer): string => strings(notification, 4)[0];

/** The name under which a message prepares a statement, if it does. */
export const statementName = (bytes: Buffer): string | undefined =>
  bytes[0] === FromClient.PARSE && bytes[HEADER_BYTES] !== 0 ? strings(bytes)[0] : undefined;

export function sqlOf(bytes: Buffer): string {
  if (bytes[0] === FromClient.QUERY) return strings(bytes)[0];
  return bytes[0] === FromClient.PARSE ? strings(bytes)[1] : "";
}

export function readError(error: Buffer): { severity: string; text: string } {
  const fields = new Map(strings(error).map((field) => [field[0], field.slice(1)]));
  return { severity: fields.get("V") ?? "", text: fields.get("M") ?? "" };
}

/** The `-c name=value` pairs in a startup message's options. */
export function startupSettings(startup: Buffer): [name: string, value: string][] {
  const settings = startup.toString().matchAll(/-c ?([\w.]+)=([^ \0]+)/g);
  return Array.from(settings, ([, name, value]) => [name, value]);
}

/** Gathers bytes that arrive in any pieces into whole messages. */
export class MessageReader {
  #unread: Buffer = Buffer.alloc(0);
  #typeBytes: number;

  /** A client's first message, the startup, has no type byte. */
  constructor(sender: "client" | "server") {
    this.#typeBytes = sender === "client" ? 0 : 1;
  }

  *read(bytes: Buffer): Generator<Buffer> {
    this.#unread = this.#unread.length > 0 ? Buffer.concat([this.#unread, bytes]) : bytes;
    while (this.#unread.length >= HEADER_BYTES) {
      const size = this.#typeBytes + this.#unread.readInt32BE(this.#typeBytes);
      if (this.#unread.length < size) return;
      const whole = this.#unread.subarray(0, size);
      this.#unread = this.#unread.subarray(size);
      this.#typeBytes = 1;
      yield whole;
    }
  }
}
