// Real `queenside` processes, for tests and benchmarks. Plain JavaScript, so that both can load it.

import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { connect } from "./client.js";
import { createDatabase } from "./services.js";

export const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

/** The developer's own settings must not reach a server under test. */
export const CLEAN_ENV = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(QUEENSIDE_.*|PORT|HOST|DATABASE_URL|REDIS_URL)$/.test(name),
  ),
);

/** A test's server lives for seconds: optimising all but its hottest WebAssembly would waste them. */
const NODE_ARGS = process.env.JEST_WORKER_ID ? ["--wasm-tiering-budget=200000000"] : [];

/** Settings for an empty database and queue: on the given servers, or embedded without them. */
export async function createStorage({
  databaseUrl = process.env.TEST_DATABASE_URL,
  redisUrl = process.env.TEST_REDIS_URL,
} = {}) {
  if (!databaseUrl) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "queenside-data-"));
    const dispose = () => fs.promises.rm(folder, { recursive: true, force: true });
    return { env: { QUEENSIDE_DATA_DIR: folder }, dispose };
  }
  const database = await createDatabase(databaseUrl);
  const prefix = `test-${randomUUID()}`;
  const queue = redisUrl ? { REDIS_URL: redisUrl, QUEENSIDE_REDIS_PREFIX: prefix } : {};
  return { env: { DATABASE_URL: database.url, ...queue }, dispose: database.drop };
}

/** Starts a process and returns at once. `ready` resolves to its address, if it has one. */
export function launch(args, env = {}, { main = MAIN, nodeArgs = [], wrapper = [] } = {}) {
  const [program, ...words] = [...wrapper, process.execPath, ...NODE_ARGS, ...nodeArgs, main];
  const child = spawn(program, [...words, ...args], {
    env: { ...CLEAN_ENV, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const killChild = () => child.kill("SIGKILL");
  process.once("exit", killChild);
  child.once("exit", () => process.off("exit", killChild));
  const logs = [];
  let stderr = "";
  child.stderr.on("data", (text) => (stderr += text));
  const lines = createInterface({ input: child.stdout });
  lines.on("line", (line) => logs.push(JSON.parse(line)));
  const exited = once(child, "close").then(([code, signal]) => ({ code, signal, stderr }));

  /** The first log entry, past or to come, for which `isWanted` holds. */
  const logged = (isWanted) =>
    new Promise((resolve, reject) => {
      const look = () => logs.some(isWanted) && resolve(logs.find(isWanted));
      if (look() === false) lines.on("line", look);
      exited.then(({ code }) => reject(new Error(`The process exited with ${code}: ${stderr}`)));
    });
  const ready = logged(({ msg }) => / is ready/.test(msg)).then(({ url }) => url);
  ready.catch(() => {});

  function stop(signal = "SIGTERM") {
    child.kill(signal);
    return exited;
  }
  return { pid: child.pid, logs, logged, ready, exited, stop, kill: () => stop("SIGKILL") };
}

async function started(process, token) {
  const url = await process.ready;
  const client = connect(url, { token });
  const stop = (signal) => client.close().then(() => process.stop(signal));
  return { ...process, ...client, url, stop };
}

/** A ready API on a free port, with a client that holds the token, if there is one. */
export const startApi = (env, args = [], options) =>
  started(launch(["serve", "--port", "0", ...args], env, options), env.QUEENSIDE_ADMIN_TOKEN);

export const startWorker = (env, args = []) =>
  started(launch(["worker", "--port", "0", ...args], env), env.QUEENSIDE_ADMIN_TOKEN);

/** An API with its worker, on storage of its own. `dispose` removes both. */
async function startServer(env = {}, args = []) {
  const storage = await createStorage();
  const server = await startApi({ ...storage.env, ...env }, args);
  // After SIGTERM, a server behind a proxy would go on for some seconds.
  const dispose = () => server.stop("SIGINT").then(storage.dispose);
  return { ...server, env: storage.env, dispose };
}

/** A server for one test file. The object is filled before the first test. */
export function useServer(env, args) {
  const server = {};
  globalThis.beforeAll(async () => void Object.assign(server, await startServer(env, args)));
  globalThis.afterAll(() => server.dispose?.());
  return server;
}
