import type { PGlite } from "@electric-sql/pglite";
import { FromServer, MessageReader, readError } from "./wire.js";

/** Runs a request to its end and returns the messages of the response, ReadyForQuery last. */
export type Execute = (request: Buffer) => Buffer[];

/**
 * PGlite swallows a PANIC and goes on with a dead backend, where the next statement hangs. So
 * `halt` is called from inside the request, and must end the thread. The verdict comes from the
 * protocol and never from the log, which repeats users' text.
 */
export function openSession(
  db: Pick<PGlite, "execProtocolRawStream">,
  halt: (cause: unknown) => never,
): Execute {
  const reader = new MessageReader("server");

  return (request) => {
    const response: Buffer[] = [];
    let ready: Buffer | undefined;

    function onRawData(bytes: Uint8Array): void {
      // Copied, because the bytes are a view of Postgres's send buffer.
      for (const message of reader.read(Buffer.from(bytes))) {
        if (message[0] === FromServer.ERROR) {
          const { severity, text } = readError(message);
          if (severity === "FATAL" || severity === "PANIC") halt(text);
        }
        if (message[0] === FromServer.READY) ready = message;
        else response.push(message);
      }
    }

    // With syncToFs off, the whole request has run by the time this call returns.
    db.execProtocolRawStream(request, { syncToFs: false, onRawData }).catch(halt);
    response.push(ready ?? halt("Postgres did not finish a request"));
    return response;
  };
}
