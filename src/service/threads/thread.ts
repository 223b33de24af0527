// The entry point of every pool thread: it calls the exported functions of a module.

import os from "node:os";
import { Piscina } from "piscina";
import { QueensideError } from "../../engine/queens/errors.js";
import { collectBuffers } from "./buffers.js";

export interface ThreadSettings {
  moduleUrl: string;
  isBackground: boolean;
}

export interface Call {
  moduleUrl: string;
  /** Left out: a call that only shows that the thread answers. */
  name?: string;
  args: unknown[];
}

/** A thrown error would lose its class and fields on its way between threads. */
export type Reply =
  { value: unknown } | { error: Pick<QueensideError, "code" | "message" | "field"> };

type Tasks = Record<string, (...args: unknown[]) => unknown>;

const { moduleUrl, isBackground } = Piscina.workerData as ThreadSettings;

// Loaded before the priority drops: a start waits for this, and must not wait for an idle core.
const modules = new Map([[moduleUrl, (await import(moduleUrl)) as Tasks]]);

// Only on Linux is a priority the calling thread's own; elsewhere it is the whole process's.
if (isBackground && process.platform === "linux") {
  // Only root may raise a priority, so one that is already lower, as under `nice`, is kept.
  const priority = os.constants.priority.PRIORITY_BELOW_NORMAL;
  if (os.getPriority() < priority) os.setPriority(priority);
}

/** A task that returns this many bytes has made them for its caller alone. */
const LARGE_BYTES = 2 ** 20;

/** Large bytes are handed over, since cloning them takes longer than making them did. */
function replyWith(value: unknown): object {
  if (!(value instanceof Uint8Array) || value.length < LARGE_BYTES) return { value };
  const moved = { [Piscina.valueSymbol]: { value }, [Piscina.transferableSymbol]: value.buffer };
  // Piscina does not export the type of such an object.
  return Piscina.move(moved as unknown as ArrayBuffer);
}

export default async function call({ moduleUrl: url, name, args }: Call): Promise<Reply> {
  if (!modules.has(url)) modules.set(url, (await import(url)) as Tasks);
  collectBuffers();
  try {
    return replyWith(name && modules.get(url)![name](...args)) as Reply;
  } catch (error) {
    if (!(error instanceof QueensideError)) throw error;
    return { error: { code: error.code, message: error.message, field: error.field } };
  }
}
