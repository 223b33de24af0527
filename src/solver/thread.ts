// The entry point of every pool thread: it calls one exported function of one module.

import os from "node:os";
import { Piscina } from "piscina";
import { type ErrorCode, Refusal } from "../queens/refusal.js";

export interface ThreadSettings {
  isBackground: boolean;
}

export interface Call {
  module: string;
  name: string;
  args: unknown[];
}

/** A thrown error would lose its class and fields on its way between threads. */
export type Reply =
  { value: unknown } | { refusal: { code: ErrorCode; message: string; field?: readonly string[] } };

type Functions = Record<string, (...args: unknown[]) => unknown>;

// Only on Linux is a priority the calling thread's own; elsewhere it is the whole process's.
if ((Piscina.workerData as ThreadSettings).isBackground && process.platform === "linux") {
  os.setPriority(os.constants.priority.PRIORITY_BELOW_NORMAL);
}

const modules = new Map<string, Promise<Functions>>();

export default async function call({ module, name, args }: Call): Promise<Reply> {
  const functions = modules.get(module) ?? (import(module) as Promise<Functions>);
  modules.set(module, functions);
  try {
    return { value: (await functions)[name](...args) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { refusal: { code: error.code, message: error.message, field: error.field } };
  }
}
