/** The database thread. PGlite blocks while it runs a query, so it stays off the main thread. */

import { inspect } from "node:util";
import { parentPort, workerData } from "node:worker_threads";
import { collectBuffers } from "../threads/buffers.js";
import { openCluster } from "./cluster.js";
import { type FromThread, type ThreadSettings, type ToThread, transferable } from "./messages.js";
import { Multiplexer } from "./multiplexer.js";
import { openSession } from "./session.js";

const port = parentPort!;
const post = (message: FromThread, transfer?: ArrayBuffer[]) => port.postMessage(message, transfer);

/** Ends this thread, not the process, and at once: Postgres must not write after a failure. */
function halt(cause: unknown): never {
  const reason = cause instanceof Error ? cause.message : cause;
  post({ type: "failed", reason: typeof reason === "string" ? reason : inspect(reason) });
  process.exit(1);
}

const db = await openCluster(workerData as ThreadSettings).catch(halt);

const multiplexer = new Multiplexer(openSession(db, halt), {
  send(id, messages) {
    const bytes = transferable(messages);
    post({ type: "data", id, bytes }, [bytes]);
  },
  end: (id) => post({ type: "disconnect", id }),
});

port.on("message", (message: ToThread) => {
  switch (message.type) {
    case "data":
      collectBuffers();
      return multiplexer.receive(message.id, Buffer.from(message.bytes));
    case "disconnect":
      return multiplexer.disconnect(message.id);
    case "close":
      port.removeAllListeners("message");
      return void db.close().then(() => process.exit(0), halt);
  }
});
post({ type: "ready" });
