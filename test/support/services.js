// Real, private Postgres and Redis servers on loopback, for tests, benchmarks and the soak.

import { execFile, execFileSync, spawn } from "node:child_process";
import { randomBytes, randomInt } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import pg from "pg";

export const HOST = "127.0.0.1";
const START_LIMIT_MS = 60_000;
const DEBIAN_POSTGRES = "/usr/lib/postgresql";

/** Below the ports of outgoing connections, one of which could take a stopped server's. */
export async function freePort() {
  for (;;) {
    const port = randomInt(10_000, 32_000);
    const server = net.createServer().listen(port, HOST);
    try {
      await once(server, "listening");
      await once(server.close(), "close");
      return port;
    } catch (error) {
      if (error.code !== "EADDRINUSE") throw error;
    }
  }
}

/**
 * Reads the server's process id at each start, and an empty line at each end. Its input closes
 * however the parent dies, and it then ends the server and removes the folder.
 */
const JANITOR = `
  while read -r line; do pid=$line; done
  [ -n "$pid" ] && kill -s "$1" "$pid" && sleep 1
  rm -rf "$2"`;

/** A folder and a port, with the means to run a server on them again and again. */
export function createService({ name, url, owner = {}, signals, probe }) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), `queenside-${name}-`));
  if (owner.uid) fs.chownSync(folder, owner.uid, owner.gid);
  const logFile = path.join(folder, "log");
  const janitor = spawn("sh", ["-c", JANITOR, "sh", signals.kill.slice("SIG".length), folder], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  janitor.unref();
  let server;

  async function launch(command, args) {
    if (server) return;
    const log = fs.openSync(logFile, "w");
    const child = spawn(command, args, { ...owner, cwd: folder, stdio: ["ignore", log, log] });
    fs.closeSync(log);
    await once(child, "spawn");
    server = child;
    janitor.stdin.write(`${child.pid}\n`);
    child.unref();
    child.once("exit", () => {
      server = undefined;
      janitor.stdin.write("\n");
    });

    const deadline = Date.now() + START_LIMIT_MS;
    while (!(await probe().catch(() => false))) {
      if (!server || Date.now() > deadline) {
        throw new Error(`${name} did not start:\n${fs.readFileSync(logFile, "utf8")}`);
      }
      await sleep(20);
    }
  }

  async function end(signal) {
    if (!server) return;
    server.ref();
    server.kill(signal);
    await once(server, "exit");
  }

  const controls = {
    url,
    /** A clean shutdown. The port and the data stay for `start`. */
    stop: () => end(signals.stop),
    /** A crash, after which `start` has to recover. */
    kill: () => end(signals.kill),
    async dispose() {
      await end(signals.kill);
      if (janitor.stdin.writableEnded) return;
      janitor.ref();
      janitor.stdin.end();
      await once(janitor, "exit");
    },
  };
  return { folder, launch, controls };
}

export async function runSql(url, sql) {
  const client = new pg.Client(url).on("error", () => {});
  await client.connect();
  return client.query(sql).finally(() => client.end());
}

/** Debian keeps the server's programs off the PATH. */
function postgresProgram(name) {
  const versions = fs.existsSync(DEBIAN_POSTGRES) ? fs.readdirSync(DEBIAN_POSTGRES) : [];
  const newestFirst = versions.sort((a, b) => b - a);
  const programs = newestFirst.map((version) => `${DEBIAN_POSTGRES}/${version}/bin/${name}`);
  return programs.find((program) => fs.existsSync(program)) ?? name;
}

/** Postgres and PgBouncer refuse to run as root. */
export function postgresOwner() {
  if (process.getuid() !== 0) return {};
  const id = (flag) => Number(execFileSync("id", [flag, "postgres"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

/** `tls` is a certificate, as `createCertificates` gives it. */
export async function startPostgres({ tls } = {}) {
  const port = await freePort();
  const url = `postgresql://postgres@${HOST}:${port}/postgres`;
  const owner = postgresOwner();
  const { folder, launch, controls } = createService({
    name: "postgres",
    url,
    owner,
    // SIGQUIT ends every backend with no checkpoint. SIGKILL would reach only their parent.
    signals: { stop: "SIGINT", kill: "SIGQUIT" },
    probe: () => runSql(url, "SELECT 1"),
  });
  await promisify(execFile)(
    postgresProgram("initdb"),
    ["-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"],
    { ...owner, cwd: folder },
  );
  const args = ["-D", "data", "-h", HOST, "-p", port, "-k", "", "-N", 300];
  if (tls) {
    for (const [name, text] of Object.entries({ "server.crt": tls.cert, "server.key": tls.key })) {
      const file = path.join(folder, "data", name);
      fs.writeFileSync(file, text, { mode: 0o600 });
      if (owner.uid) fs.chownSync(file, owner.uid, owner.gid);
    }
    args.push("-c", "ssl=on");
  }
  const start = () => launch(postgresProgram("postgres"), args);
  await start();
  return { ...controls, start };
}

export async function startRedis({ password = "", settings = [] } = {}) {
  const port = await freePort();
  const env = { ...process.env, ...(password && { REDISCLI_AUTH: password }) };
  /** Resolves to the reply, as text. */
  const command = async (...words) =>
    (await promisify(execFile)("redis-cli", ["-h", HOST, "-p", port, ...words], { env })).stdout;
  const { launch, controls } = createService({
    name: "redis",
    url: `redis://${password && `:${password}@`}${HOST}:${port}`,
    signals: { stop: "SIGTERM", kill: "SIGKILL" },
    probe: async () => (await command("PING")).startsWith("PONG"),
  });
  const args = ["--bind", HOST, "--port", port, "--appendonly", "yes", "--save", ""];
  const start = () => launch("redis-server", [...args, "--requirepass", password, ...settings]);
  await start();
  return { ...controls, start, command, port };
}

/** Makes an empty database of its own on a server. */
export async function createDatabase(serverUrl) {
  const name = `queenside_${randomBytes(8).toString("hex")}`;
  await runSql(serverUrl, `CREATE DATABASE ${name}`);
  const url = new URL(serverUrl);
  url.pathname = name;
  return {
    url: url.href,
    async drop() {
      await runSql(serverUrl, `DROP DATABASE IF EXISTS ${name} WITH (FORCE)`);
    },
  };
}
