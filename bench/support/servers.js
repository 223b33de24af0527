import { execFile } from "node:child_process";
import fs from "node:fs";
import { promisify } from "node:util";
import { createStorage, startApi } from "../../test/support/server.js";
import { startPostgres, startRedis } from "../../test/support/services.js";

export const EMBEDDED = { name: "embedded", databaseUrl: null };

/** Runs `work` with private Postgres and Redis servers, or says why it cannot. */
export async function withPostgresAndRedis(work) {
  const started = await Promise.allSettled([startPostgres(), startRedis()]);
  const [postgres, redis] = started.map(({ value }) => value);
  try {
    if (!postgres || !redis) return console.log("Skipped: Postgres or Redis is not installed.");
    await work({ name: "Postgres with Redis", databaseUrl: postgres.url, redisUrl: redis.url });
  } finally {
    await Promise.all([postgres?.dispose(), redis?.dispose()]);
  }
}

export async function inBothSetups(work) {
  await work(EMBEDDED);
  await withPostgresAndRedis(work);
}

/** Runs `work` with a server of two threads on empty storage. */
export async function withServer(setup, work, { args = [], env, ...launch } = {}) {
  const storage = await createStorage(setup);
  const settings = { ...storage.env, QUEENSIDE_THREADS: "2", ...env };
  const server = await startApi(settings, args, launch);
  try {
    return await work({ ...server, env: settings });
  } finally {
    await server.stop();
    await storage.dispose();
  }
}

/** The baseline's count and milliseconds, in a process of its own, without that process's start. */
export async function runBaseline(n, rules = "CLASSIC") {
  const script = `
    const { BASELINES } = await import(${JSON.stringify(import.meta.resolve("../baseline.js"))});
    const start = performance.now();
    const count = BASELINES.${rules}(${n});
    console.log(JSON.stringify({ count, ms: performance.now() - start }));`;
  const { stdout } = await promisify(execFile)(process.execPath, [
    "--input-type=module",
    "-e",
    script,
  ]);
  return JSON.parse(stdout);
}

export const baselineMilliseconds = async (n) => (await runBaseline(n)).ms;

/** Linux only. `VmHWM` is a process's peak memory, and `VmRSS` its present one. */
export function megabytesOf({ pid }, field) {
  const status = fs.readFileSync(`/proc/${pid}/status`, "utf8");
  return Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)[1]) * 1.024e-3;
}
