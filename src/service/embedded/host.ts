import type { Duplex } from "node:stream";
import { Worker } from "node:worker_threads";
import type { FromThread, ThreadSettings, ToThread } from "./messages.js";
import { ThreadSocket } from "./socket.js";

export interface Host {
  /** Makes a connection's stream. */
  connect: () => Duplex;
  stopped: Promise<Error | undefined>;
  stop(): void;
}

/** The thread runs compiled code, also when this module runs from source under the tests. */
const THREAD = new URL("../../../dist/service/embedded/thread.js", import.meta.url);

/** Starts the database thread, and resolves once it takes connections. */
export function startHost(settings: ThreadSettings): Promise<Host> {
  // Some flags of a program that starts a server, such as --input-type, would stop the thread.
  const thread = new Worker(THREAD, {
    workerData: settings,
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: 4 },
  });
  const sockets = new Map<number, ThreadSocket>();
  let lastId = 0;
  let hasStopped = false;
  let reason: string | undefined;

  const stoppedError = () => new Error(`The embedded database stopped: ${reason ?? "closed"}.`);
  const stopped = new Promise<Error | undefined>((resolve) => {
    thread.once("exit", () => {
      hasStopped = true;
      const failure = reason ? stoppedError() : undefined;
      for (const socket of sockets.values()) socket.destroy(failure);
      resolve(failure);
    });
  });

  function connect(): Duplex {
    const id = ++lastId;
    const socket = new ThreadSocket(id, thread);
    sockets.set(id, socket);
    socket.once("close", () => sockets.delete(id));
    if (hasStopped) process.nextTick(() => socket.destroy(stoppedError()));
    return socket;
  }

  const stop = () => thread.postMessage({ type: "close" } satisfies ToThread);

  return new Promise((resolve, reject) => {
    void stopped.then(() => reject(new Error(reason)));
    thread.on("error", (error) => (reason ??= error.message));
    thread.on("message", (message: FromThread) => {
      switch (message.type) {
        case "ready":
          return resolve({ connect, stopped, stop });
        case "failed":
          return (reason ??= message.reason);
        case "data":
          return sockets.get(message.id)?.push(Buffer.from(message.bytes));
        case "disconnect":
          return sockets.get(message.id)?.push(null);
      }
    });
  });
}
