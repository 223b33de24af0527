/** Creates and opens the cluster: the files of one Postgres server. */

import fs from "node:fs";
import path from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { flush, realFsync } from "./fsync.js";
import type { ThreadSettings } from "./messages.js";
import { unpackSeed } from "./seed.js";

const POSTGRES_MAJOR = "19";

const SETTINGS = [
  // The default method, fdatasync, does nothing in PGlite and cannot be patched.
  "wal_sync_method=fsync",
  "min_wal_size=16MB",
  "max_wal_size=64MB",
  // The operating system caches the files too.
  "shared_buffers=16MB",
  // Keeps ANALYZE short: every request waits while it runs.
  "default_statistics_target=10",
];

/** Builds under another name, so that an interrupted first start leaves no half of a cluster. */
function create(cluster: string, fsync: boolean): void {
  const draft = `${cluster}.new`;
  fs.rmSync(draft, { recursive: true, force: true });
  const made = unpackSeed(draft);
  if (fsync) made.forEach(flush);
  fs.renameSync(draft, cluster);
  if (fsync) flush(path.dirname(cluster));
}

function checkVersion(cluster: string): void {
  const major = fs.readFileSync(path.join(cluster, "PG_VERSION"), "utf8").trim();
  if (major !== POSTGRES_MAJOR) {
    throw new Error(
      `it holds data of Postgres ${major}, and this release reads Postgres ${POSTGRES_MAJOR}`,
    );
  }
}

export async function openCluster({ directory, fsync }: ThreadSettings): Promise<PGlite> {
  const cluster = path.join(directory, "pgdata");
  if (!fs.existsSync(cluster)) create(cluster, fsync);
  checkVersion(cluster);

  const settings = [...SETTINGS, `fsync=${fsync}`].flatMap((setting) => ["-c", setting]);
  // Until Postgres has started there is no protocol, and only its log says why it gave up.
  let complaint: string | undefined;
  try {
    return await PGlite.create(cluster, {
      startParams: [...PGlite.defaultStartParams, ...settings],
      extensions: { realFsync },
      onStderr: (line) => {
        complaint ??= /(?:FATAL|PANIC): +(.*)/.exec(line)?.[1];
        return false;
      },
    });
  } catch (error) {
    throw complaint ? new Error(complaint, { cause: error }) : error;
  }
}
