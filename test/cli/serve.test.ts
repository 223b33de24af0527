import { once } from "node:events";
import net from "node:net";
import { openEmbedded } from "../../src/service/embedded/index.js";
import { readSettings, warningsAbout } from "../../src/server/settings.js";
import { createStorage, launch } from "../support/server.js";
import { freePort } from "../support/services.js";

async function expectOneLine(args, env, words) {
  const process = launch(args, env);
  const { code, stderr } = await process.exited;
  expect(stderr).toMatch(/^queenside: [^\n]+\n$/);
  expect(stderr).toMatch(words);
  expect(stderr).not.toContain("hunter2");
  expect(code).toBeGreaterThan(0);
  expect(process.logs).toEqual([]);
}

test.each([
  [{ port: "eighty" }, {}, '--port must be a whole number from 0 to 65535, not "eighty".'],
  [{}, { QUEENSIDE_THREADS: "0" }, "QUEENSIDE_THREADS must be a whole number from 1"],
  [{}, { QUEENSIDE_WORKER: "maybe" }, "QUEENSIDE_WORKER must be true or false"],
  [{}, { QUEENSIDE_CORS_ORIGINS: "example.com" }, "must be * or origins"],
  [{}, { DATABASE_URL: "mysql://u:hunter2@db/x" }, /postgres:\/\/\.$/],
  [{}, { REDIS_URL: "redis://localhost" }, "REDIS_URL needs DATABASE_URL"],
  [{}, { QUEENSIDE_DATA_DRI: "data" }, /not a setting. Did you mean QUEENSIDE_DATA_DIR/],
  [{}, { QUEENSIDE_DATABASE_URL: "postgresql://db" }, /Did you mean DATABASE_URL/],
])("the flags %j with %j are refused", (flags, env, words) => {
  expect(() => readSettings(flags, env)).toThrow(words);
});

test("a flag wins over its variable, an empty one is unset, and a foreign one is noticed", () => {
  const env = { PORT: "1", DATABASE_URL: "", QUEENSIDE_PROXY_PORT: "tcp://10.0.0.1:80" };
  const settings = readSettings({ port: "2" }, env);
  expect([settings.PORT, settings.DATABASE_URL]).toEqual([2, undefined]);
  expect(warningsAbout(settings, env)).toEqual([expect.stringContaining("QUEENSIDE_PROXY_PORT")]);
});

test("a public address needs a token", () =>
  expectOneLine(["serve", "--host", "0.0.0.0"], {}, /needs QUEENSIDE_ADMIN_TOKEN/));

test("a worker needs a database to share", () =>
  expectOneLine(["worker"], {}, /needs DATABASE_URL/));

test("an unreachable database ends the command", async () => {
  const DATABASE_URL = `postgresql://user:hunter2@127.0.0.1:${await freePort()}/queens`;
  await expectOneLine(["serve"], { DATABASE_URL }, /DATABASE_URL.*ECONNREFUSED/);
});

test("a directory or a port in use ends the command", async () => {
  const { env, dispose } = await createStorage({ databaseUrl: null });
  const holder = await openEmbedded(env.QUEENSIDE_DATA_DIR);
  await expectOneLine(["serve", "--port", "0"], env, /in use/).finally(() => holder.close());

  const blocker = net.createServer().listen(0, "127.0.0.1");
  await once(blocker, "listening");
  const port = String(blocker.address().port);
  await expectOneLine(["serve", "--port", port], env, `port ${port} of 127.0.0.1: it is in use`)
    .finally(() => blocker.close())
    .finally(dispose);
});
