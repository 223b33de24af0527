import { Duplex } from "node:stream";
import type { Worker } from "node:worker_threads";
import { type ToThread, transferable } from "./messages.js";

/** The part of net.Socket that pg uses, with the database thread at its other end. */
export class ThreadSocket extends Duplex {
  constructor(
    private readonly id: number,
    private readonly thread: Worker,
  ) {
    super({ allowHalfOpen: false });
  }

  connect(): this {
    process.nextTick(() => this.emit("connect"));
    return this;
  }

  setNoDelay(): void {}
  setKeepAlive(): void {}
  ref(): void {}
  unref(): void {}
  override _read(): void {}

  override _writev(chunks: { chunk: Buffer }[], done: () => void): void {
    const bytes = transferable(chunks.map(({ chunk }) => chunk));
    this.thread.postMessage({ type: "data", id: this.id, bytes } satisfies ToThread, [bytes]);
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.thread.postMessage({ type: "disconnect", id: this.id } satisfies ToThread);
    done(error);
  }
}
