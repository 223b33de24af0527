import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { PrismaPg } from "@prisma/adapter-pg";
import { createPostgresBackend, withBackend } from "bullmq";
import pg from "pg";
import { openEmbedded } from "../../src/service/embedded/index.js";
import { PrismaClient } from "../../src/service/store/generated/client.js";
import { scratchFolders } from "./scratch.js";

let database;
const clients = [];
const warnings = [];

// Before the folder's own hook, which removes it.
afterAll(() => database.close());
const newFolder = scratchFolders();

beforeAll(async () => {
  const onWarning = (message) => warnings.push(message);
  database = await openEmbedded(newFolder(), { fsync: false, maintenanceMs: 20, onWarning });
});
afterEach(() => Promise.all(clients.splice(0).map((client) => client.end())));

async function connect(options = undefined) {
  const client = new pg.Client({ ...database.config, options });
  clients.push(client);
  await client.connect();
  return client;
}

const valueOf = async (client, ...query) =>
  Object.values((await client.query(...query)).rows[0])[0];

describe("transactions", () => {
  test("another connection neither sees nor joins an open one", async () => {
    const [writer, reader] = [await connect(), await connect()];
    await writer.query("CREATE TABLE isolated (id int)");
    await writer.query("BEGIN; INSERT INTO isolated VALUES (1)");
    const seen = valueOf(reader, "SELECT count(*)::int FROM isolated");
    await writer.query("INSERT INTO isolated VALUES (2)");
    await writer.query("ROLLBACK");
    expect(await seen).toBe(0);
  });

  test("one whose connection ends is rolled back", async () => {
    const writer = await connect();
    await writer.query("BEGIN; CREATE TABLE abandoned (id int)");
    await writer.end();
    expect(await valueOf(await connect(), "SELECT to_regclass('abandoned')")).toBeNull();
  });

  test("maintenance runs even when one always waits behind another", async () => {
    const first = await connect();
    await first.query("CREATE TABLE churn (data bytea)");
    let isVacuumed = false;
    async function churn(client) {
      while (!isVacuumed) {
        await client.query("BEGIN");
        await client.query("INSERT INTO churn VALUES ($1)", [randomBytes(50_000)]);
        await client.query("DELETE FROM churn");
        const vacuums = "SELECT pg_stat_get_vacuum_count('churn'::regclass) > 0";
        if (await valueOf(client, vacuums)) isVacuumed = true;
        await client.query("COMMIT");
      }
    }
    await Promise.all([first, await connect(), await connect()].map(churn));
    expect(warnings).toEqual([]);
  });
});

describe("requests", () => {
  test.each(["FATAL:  x", "\nPANIC:  x", "x\0VFATAL"])(
    "the bad value %j fails its own query and nothing else",
    async (text) => {
      const client = await connect();
      await expect(client.query("SELECT $1::uuid", [text])).rejects.toThrow("invalid");
      expect(await valueOf(client, "SELECT 1")).toBe(1);
    },
  );

  test("megabytes travel both ways", async () => {
    const bytes = randomBytes(3_000_000);
    expect(bytes.equals(await valueOf(await connect(), "SELECT $1::bytea", [bytes]))).toBe(true);
  });

  test("each connection keeps the settings that it started with", async () => {
    const tuned = await connect('-c synchronous_commit=off -c search_path="Other"');
    const plain = await connect();
    const sql = "SELECT current_setting('search_path') || current_setting('synchronous_commit')";
    expect(await valueOf(tuned, sql)).toBe('"Other"off');
    expect(await valueOf(plain, sql)).toBe("publicon");
    expect(await valueOf(tuned, sql)).toBe('"Other"off');
  });

  test("connections may prepare one named statement, but not two under one name", async () => {
    const [first, second] = [await connect(), await connect()];
    const double = { name: "double", text: "SELECT 2 * $1::int" };
    for (const client of [first, second, first]) expect(await valueOf(client, double, [4])).toBe(8);
    const other = (await connect()).query({ name: "double", text: "SELECT 3 * $1::int" }, [4]);
    await expect(other).rejects.toThrow("already exists");
  });
});

describe("notifications", () => {
  async function listener(sql) {
    const client = await connect();
    const heard = [];
    client.on("notification", ({ channel }) => heard.push(channel));
    await client.query(sql);
    return { client, heard };
  }

  /** Notifications are delivered before the reply to the statement that sent them. */
  async function notify(...channels) {
    const sender = await connect();
    for (const channel of channels) await sender.query("SELECT pg_notify($1, '')", [channel]);
    await sender.query("SELECT 1");
  }

  test("a listener hears its own channels alone", async () => {
    const one = await listener("-- LISTEN b\nlisten A");
    const other = await listener('LISTEN b; LISTEN "C ""d"""');
    await notify("a", "b", 'C "d"', "e");
    expect([one.heard, other.heard]).toEqual([["a"], ["b", 'C "d"']]);
  });

  test.each([
    ["UNLISTEN a", ["b"]],
    ["UNLISTEN *", []],
  ])("%s silences only the connection that says it", async (sql, stillHeard) => {
    const staying = await listener("LISTEN a");
    const leaving = await listener("LISTEN a; LISTEN b");
    await leaving.client.query(sql);
    await notify("a", "b");
    expect([staying.heard, leaving.heard]).toEqual([["a"], stillHeard]);
  });

  test("a transaction's are sent only if it commits", async () => {
    const { heard } = await listener("LISTEN a; LISTEN b");
    const sender = await connect();
    await sender.query("BEGIN; NOTIFY a; ROLLBACK");
    await sender.query("BEGIN; NOTIFY b; COMMIT");
    await notify();
    expect(heard).toEqual(["b"]);
  });
});

test("a BullMQ worker is woken for a job, and commits through Prisma", async () => {
  const { Queue, Worker } = withBackend(createPostgresBackend);
  const connection = { ...database.config, migrate: true };
  const prisma = new PrismaClient({ adapter: new PrismaPg(database.config) });
  const queue = new Queue("doubling", { connection });
  await queue.waitUntilReady();
  const double = ({ data }) => prisma.$transaction((tx) => tx.$queryRaw`SELECT 2 * ${data}::int n`);
  // Longer than the test may take, so that only a notification can wake the worker.
  const worker = new Worker("doubling", double, { connection, drainDelay: 600 });
  await once(worker, "drained");

  const completed = once(worker, "completed");
  await queue.add("double", 21);
  expect((await completed)[1]).toEqual([{ n: 42 }]);
  await Promise.all([worker.close(), queue.close(), prisma.$disconnect()]);
});
