/**
 * The seed is an empty cluster, made at build time: unpacking it takes a fraction of the time and
 * memory of initdb. Gzipped, it is a line of JSON that lists its entries, then their contents.
 */

import fs from "node:fs";
import path from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";

/** A folder has no size. */
type Entry = [name: string, size: number | null];

const SEED = new URL("../../../dist/assets/seed.gz", import.meta.url);

export function writeSeed(cluster: string): void {
  const entries: Entry[] = [];
  const contents: Buffer[] = [];
  for (const name of fs.readdirSync(cluster, { recursive: true, encoding: "utf8" }).sort()) {
    const source = path.join(cluster, name);
    const content = fs.statSync(source).isFile() ? fs.readFileSync(source) : undefined;
    entries.push([name.replaceAll(path.sep, "/"), content?.length ?? null]);
    if (content) contents.push(content);
  }
  const listing = Buffer.from(`${JSON.stringify(entries)}\n`);
  fs.mkdirSync(new URL(".", SEED), { recursive: true });
  fs.writeFileSync(SEED, gzipSync(Buffer.concat([listing, ...contents])));
}

/** Unpacks the seed into a new folder, and returns the paths that it made. */
export function unpackSeed(cluster: string): string[] {
  const seed = gunzipSync(fs.readFileSync(SEED));
  let at = seed.indexOf("\n") + 1;
  const entries = JSON.parse(seed.toString("utf8", 0, at)) as Entry[];
  return [["", null] satisfies Entry, ...entries].map(([name, size]) => {
    const target = path.join(cluster, name);
    if (size === null) fs.mkdirSync(target, { mode: 0o700 });
    else fs.writeFileSync(target, seed.subarray(at, (at += size)), { mode: 0o600 });
    return target;
  });
}
