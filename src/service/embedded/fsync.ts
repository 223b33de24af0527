import fs from "node:fs";
import type { Extension } from "@electric-sql/pglite";

function flushDescriptor(descriptor: number): void {
  // Windows cannot flush a directory.
  if (process.platform === "win32" && fs.fstatSync(descriptor).isDirectory()) return;
  fs.fsyncSync(descriptor);
}

/** Waits until a file or a directory is on the disk. */
export function flush(path: string): void {
  const descriptor = fs.openSync(path, fs.statSync(path).isDirectory() ? "r" : "r+");
  try {
    flushDescriptor(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** The part of Emscripten's NODEFS that is patched below. */
interface NodeFs {
  stream_ops: { fsync?(stream: { nfd: number }): number };
  tryFSOperation(operation: () => number): number;
}

function patch({ NODEFS }: { NODEFS: NodeFs }): void {
  NODEFS.stream_ops.fsync = ({ nfd }) =>
    NODEFS.tryFSOperation(() => {
      flushDescriptor(nfd);
      return 0;
    });
}

/** PGlite's file layer ignores fsync; this passes it on to the operating system. */
export const realFsync: Extension = {
  name: "real-fsync",
  setup: (_db, options: { preRun: unknown[] }) =>
    Promise.resolve({ emscriptenOpts: { ...options, preRun: [...options.preRun, patch] } }),
};
