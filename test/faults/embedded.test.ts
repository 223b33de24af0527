import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import pg from "pg";
import { openEmbedded } from "../../src/service/embedded/index.js";
import { queryOnce, scratchFolders } from "../embedded/scratch.js";
import { smallDisk } from "./small-disk.js";

const WRITER = fileURLToPath(new URL("embedded-writer.js", import.meta.url));
const MEGABYTE = 1024 * 1024;
const newFolder = scratchFolders();

/** `fileLimit` is in blocks of 512 bytes. */
function startWriter(directory, fileLimit = "unlimited") {
  const script = `ulimit -f ${fileLimit}; exec "$@"`;
  const child = spawn("sh", ["-c", script, "sh", process.execPath, WRITER, directory]);
  const lines = createInterface(child.stdout);
  let committed = 0;
  lines.on("line", (line) => (committed = Number(line)));
  const ended = Promise.all([text(child.stderr), once(child, "close")]).then(([errors]) => ({
    errors,
    committed,
  }));
  return {
    ended,
    async reach(row) {
      while (committed < row) await once(lines, "line");
    },
    kill() {
      child.kill("SIGKILL");
      return ended;
    },
  };
}

/** The row in flight may have been committed without being reported. */
async function expectRows(directory, committed) {
  const sql = "SELECT count(*)::int FROM kept WHERE length(data || '') = 20000";
  const [{ count }] = await queryOnce(directory, sql);
  expect(committed).toBeGreaterThan(0);
  expect([committed, committed + 1]).toContain(count);
}

test("a process holds the directory until it is killed, and its commits survive", async () => {
  const directory = newFolder();
  const writer = startWriter(directory);
  await writer.reach(50);
  const refusal = await openEmbedded(directory).catch((error) => error);
  const { committed } = await writer.kill();
  expect(refusal.message).toContain("in use by another process");
  await expectRows(directory, committed);
});

test("a kill during the very first start leaves a directory that opens", async () => {
  const directory = newFolder();
  const watcher = fs.watch(directory);
  const writer = startWriter(directory);
  while ((await once(watcher, "change"))[1] !== "pgdata.new");
  await writer.kill();
  watcher.close();
  expect(fs.readdirSync(directory).sort()).toEqual(["lock", "pgdata.new"]);
  expect(await queryOnce(directory, "SELECT 1 AS one")).toEqual([{ one: 1 }]);
});

test("a damaged cluster is refused in one line", async () => {
  const directory = newFolder();
  await queryOnce(directory, "SELECT 1");
  fs.writeFileSync(`${directory}/pgdata/global/pg_control`, Buffer.alloc(8192));
  const { errors } = await startWriter(directory).ended;
  expect(errors).toMatch(/^start: Cannot open the data directory .*: database files are .*\n$/);
});

test("a log that cannot be written stops the database, and says why", async () => {
  const directory = newFolder();
  await queryOnce(directory, "SELECT 1");
  const { errors, committed } = await startWriter(directory, (3.9 * MEGABYTE) >> 9).ended;
  expect(errors).toMatch(/^stopped: The embedded database stopped: could not write to log file/m);
  await expectRows(directory, committed);
});

describe("a full disk", () => {
  const disk = newFolder();
  const { mount, unmount, diskTest } = smallDisk(disk);

  describe.each([
    ["the first start", 8, /^start: Cannot open the data directory .*no space left.*\n$/i],
    ["the log", 22, /^stopped: .*could not write to file "pg_wal.*No space left on device/m],
    ["a table", 18, /^query: could not extend file .*No space left on device/],
  ])("met by %s", (_, megabytes, complaint) => {
    diskTest("is named, and the data opens once there is room", async () => {
      mount(`size=${megabytes}m`);
      try {
        const { errors, committed } = await startWriter(disk).ended;
        expect(errors).toMatch(complaint);
        mount("remount,size=100m");
        if (committed > 0) await expectRows(disk, committed);
        else expect(await queryOnce(disk, "SELECT 1 AS one")).toEqual([{ one: 1 }]);
      } finally {
        unmount();
      }
    });
  });
});

test("the directory stays small while many times its size is written and deleted", async () => {
  const directory = newFolder();
  const database = await openEmbedded(directory, { fsync: false, maintenanceMs: 20 });
  const pool = new pg.Pool(database.config);
  await pool.query("CREATE TABLE churn (id int PRIMARY KEY, data bytea)");
  for (let id = 0; id < 2000; id++) {
    await pool.query("INSERT INTO churn VALUES ($1, $2)", [id, randomBytes(64 * 1024)]);
    await pool.query("DELETE FROM churn WHERE id = $1", [id]);
  }
  // Before closing, which takes a checkpoint of its own.
  await pool.query("BEGIN");
  const bytes = fs
    .readdirSync(directory, { recursive: true })
    .reduce((sum, name) => sum + fs.statSync(path.join(directory, name)).size, 0);
  await pool.end();
  await database.close();
  expect(bytes).toBeLessThan(80 * MEGABYTE);
});
