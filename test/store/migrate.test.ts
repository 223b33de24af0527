import { execFile } from "node:child_process";
import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import pg from "pg";
import { openEmbedded } from "../../src/service/embedded/index.js";
import { migrate } from "../../src/service/store/migrate.js";
import { scratchFolders } from "../embedded/scratch.js";
import { createDatabase } from "../support/services.js";

const { TEST_DATABASE_URL } = process.env;
const run = promisify(execFile);
let database, pool;

async function openDatabase() {
  if (!TEST_DATABASE_URL) return openEmbedded(newFolder(), { fsync: false });
  const { url, drop } = await createDatabase(TEST_DATABASE_URL);
  return { config: { connectionString: url }, close: drop };
}

afterAll(async () => {
  await pool.end();
  await database.close();
});
const newFolder = scratchFolders();

beforeAll(async () => {
  database = await openDatabase();
  // Dropping a real database may end a connection that is still saying goodbye.
  pool = new pg.Pool(database.config).on("error", () => {});
});

const empty = () => pool.query("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
beforeEach(empty);

/** Migrates as a release with these migrations, by name, would. */
function migrateWith(migrations) {
  const folder = newFolder();
  for (const [name, sql] of Object.entries(migrations)) {
    fs.mkdirSync(`${folder}/${name}`);
    fs.writeFileSync(`${folder}/${name}/migration.sql`, sql);
  }
  return migrate(database.config, pathToFileURL(`${folder}/`));
}

const column = async (text) => (await pool.query({ text, rowMode: "array" })).rows.flat();
const ledger = () => column("SELECT migration_name FROM _prisma_migrations ORDER BY 1");

/** Every column, index, constraint and enum value of the schema, a line each. */
const catalog = () =>
  column(`
    SELECT concat_ws(' ', relname, attname, format_type(atttypid, atttypmod), attnotnull,
      pg_get_expr(adbin, adrelid))
    FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
      LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
    WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND attnum > 0 AND NOT attisdropped
    UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
    UNION ALL SELECT conname || ' ' || pg_get_constraintdef(oid) FROM pg_constraint
      WHERE connamespace = 'public'::regnamespace AND contype <> 'n'
    UNION ALL SELECT enumtypid::regtype || ' ' || enumlabel FROM pg_enum
    ORDER BY 1`);

/** Runs a module in a process of its own, from the repository's root. */
const runModule = (code, ...args) =>
  run(process.execPath, ["--input-type=module", "-e", code, ...args], {
    cwd: new URL("../..", import.meta.url).pathname,
  });

const A = "CREATE TABLE a (\n  id int\n);\n";
const B = "CREATE TABLE b (id int);";

test("the migrations build what schema.prisma describes", async () => {
  await migrate(database.config);
  await pool.query("DROP TABLE _prisma_migrations");
  const migrated = await catalog();

  const { stdout: sql } = await runModule(`
    import fs from "node:fs";
    import { schemaDiff } from "./scripts/schema-diff.js";
    console.log(await schemaDiff("", fs.readFileSync("prisma/schema.prisma", "utf8")));`);
  await empty();
  await pool.query(sql);
  expect(migrated).toContain("Job id uuid t");
  expect(migrated).toEqual(await catalog());
});

test("only what is new is applied, in the order of the names", async () => {
  await migrateWith({ "1_a": A });
  await migrateWith({ "3_c": "ALTER TABLE b ADD c int", "2_b": B, "1_a": A });
  expect(await ledger()).toEqual(["1_a", "2_b", "3_c"]);
});

test("a migration may use the enum value that the one before it added", async () => {
  await migrateWith({ "1_enum": "CREATE TYPE piece AS ENUM ('KING')" });
  await migrateWith({
    "1_enum": "CREATE TYPE piece AS ENUM ('KING')",
    "2_value": "ALTER TYPE piece ADD VALUE 'QUEEN'",
    "3_use": "CREATE TABLE used AS SELECT 'QUEEN'::piece",
  });
  expect(await column("SELECT * FROM used")).toEqual(["QUEEN"]);
});

test("a migration that fails is named and leaves nothing, and those before it stay", async () => {
  await expect(migrateWith({ "1_a": A, "2_b": `${B} SELECT 1 / 0` })).rejects.toThrow(
    "The migration 2_b failed: division by zero",
  );
  expect(await ledger()).toEqual(["1_a"]);
  await migrateWith({ "1_a": A, "2_b": B });
  expect(await ledger()).toEqual(["1_a", "2_b"]);
});

test("other line endings are not an edit", async () => {
  await migrateWith({ "1_a": A.replaceAll("\n", "\r\n"), "2_b": `${B}\n` });
  await migrateWith({ "1_a": A, "2_b": `${B}\r\n` });
  expect(await ledger()).toEqual(["1_a", "2_b"]);
});

test.each([
  ["an edited migration", { "1_a": `${A}-- edited`, "3_c": "" }, "1_a was edited"],
  ["a newer release's database", { "1_a": A }, "A newer release has migrated this database (3_c)"],
])("%s is refused without a write", async (_, migrations, message) => {
  await migrateWith({ "1_a": A, "3_c": "" });
  const before = [await catalog(), await ledger()];
  await expect(migrateWith({ ...migrations, "2_b": B })).rejects.toThrow(message);
  expect([await catalog(), await ledger()]).toEqual(before);
});

// The embedded database has one process, by its lock.
(TEST_DATABASE_URL ? test : test.skip)("five processes may start at the same moment", async () => {
  const gate = await pool.connect();
  await gate.query("SELECT pg_advisory_lock(72707369)");
  const code = `
    import { migrate } from "./dist/service/store/migrate.js";
    await migrate(JSON.parse(process.argv[1]));`;
  const processes = [1, 2, 3, 4, 5].map(() => runModule(code, JSON.stringify(database.config)));
  const waiting = `SELECT pid FROM pg_stat_activity
    WHERE datname = current_database() AND wait_event = 'advisory'`;
  while ((await column(waiting)).length < 5) await pool.query("SELECT pg_sleep(0.02)");
  gate.release(true);

  await Promise.all(processes);
  const names = fs.readdirSync(new URL("../../prisma/migrations", import.meta.url));
  expect(await ledger()).toEqual(names.filter((name) => /^\d/.test(name)));
});
