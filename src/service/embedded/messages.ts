/** What the main thread and the database thread say to each other. An id names a connection. */

export interface ThreadSettings {
  directory: string;
  fsync: boolean;
}

export type ToThread =
  | { type: "data"; id: number; bytes: ArrayBuffer }
  | { type: "disconnect"; id: number }
  | { type: "close" };

export type FromThread =
  | { type: "ready" }
  | { type: "data"; id: number; bytes: ArrayBuffer }
  | { type: "disconnect"; id: number }
  | { type: "failed"; reason: string };

/** Joins parts in memory of their own, which can move to another thread without a copy. */
export function transferable(parts: Uint8Array[]): ArrayBuffer {
  const bytes = Buffer.allocUnsafeSlow(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes.buffer;
}
