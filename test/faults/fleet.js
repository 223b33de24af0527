// The processes of one deployment, on storage of their own, and what they must never have logged.

import { execFile } from "node:child_process";
import { connect } from "../support/client.js";
import { createStorage, launch, MAIN } from "../support/server.js";
import { startRedis } from "../support/services.js";

export const TOKEN = "token-that-no-log-may-hold";
const DATABASE_PASSWORD = "database-password-that-no-log-may-hold";
export const REDIS_PASSWORD = "redis-password-that-no-log-may-hold";

const FORBIDDEN_OUTPUT = /that-no-log-may-hold|A request failed|A background task failed|Warning:/;

export const startRedisWithPassword = () => startRedis({ password: REDIS_PASSWORD });

export class Fleet {
  #processes = [];
  #storage;

  /** Embedded without `postgres`, and on its queue without `redis`. */
  static async create({ postgres, redis }, settings) {
    const databaseUrl = postgres?.url.replace("@", `:${DATABASE_PASSWORD}@`) ?? "";
    return new Fleet(await createStorage({ databaseUrl, redisUrl: redis?.url ?? "" }), settings);
  }

  constructor(storage, settings) {
    this.#storage = storage;
    this.env = {
      ...storage.env,
      QUEENSIDE_ADMIN_TOKEN: TOKEN,
      QUEENSIDE_LOG_LEVEL: "debug",
      QUEENSIDE_THREADS: "1",
      QUEENSIDE_REQUESTS_PER_MINUTE: "1000000",
      ...settings,
    };
  }

  launch(args, env) {
    const process = launch(args, { ...this.env, ...env });
    this.#processes.push(process);
    return process;
  }

  /** Runs a command that ends by itself. */
  run(args) {
    return new Promise((resolve) =>
      execFile(process.execPath, [MAIN, ...args], { env: this.env }, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, stdout, stderr }),
      ),
    );
  }

  /** A ready process, with a client. */
  async start(args, env) {
    const process = this.launch(args, { PORT: "0", ...env });
    const url = await process.ready;
    const readiness = async () => {
      const response = await fetch(`${url}/readyz`);
      return { code: response.status, ...(await response.json()) };
    };
    return { ...process, ...connect(url, { token: TOKEN }), url, readiness };
  }

  api = (env) => this.start(["serve", "--no-worker"], env);
  worker = (env) => this.start(["worker"], env);
  /** An API with its worker inside. */
  server = (env) => this.start(["serve"], env);

  /** Throws if any process has printed a secret, or the sign of a bug. */
  async dispose() {
    const exits = await Promise.all(this.#processes.map((process) => process.kill()));
    await this.#storage.dispose();
    const lines = [
      ...this.#processes.flatMap(({ logs }) => logs.map((entry) => JSON.stringify(entry))),
      ...exits.map(({ stderr }) => stderr),
    ];
    const forbidden = lines.find((line) => FORBIDDEN_OUTPUT.test(line));
    if (forbidden) throw new Error(`A process printed: ${forbidden}`);
  }
}
