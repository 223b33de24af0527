import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { type Prisma, PrismaClient } from "./generated/client.js";
import { MonitoredClient } from "./monitored-client.js";
import { explainOutage } from "./outage.js";

export type DatabaseConfig = pg.PoolConfig;
export type Client = Prisma.TransactionClient;

/** Far above Prisma's 5 s, which a wait for a job's row can outlast. */
const TRANSACTION_LIMITS = { maxWait: 30_000, timeout: 60_000 };

export function configFromUrl(url: string): DatabaseConfig {
  return {
    connectionString: url,
    connectionTimeoutMillis: 5_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    // Frees a job's row from a process that froze, or whose machine vanished, inside a commit.
    idle_in_transaction_session_timeout: 10_000,
    Client: MonitoredClient,
  };
}

/** The Prisma client, with outages turned into the refusal UNAVAILABLE. */
export class Database {
  readonly #prisma: PrismaClient;

  constructor(config: DatabaseConfig) {
    const pool = new pg.Pool({ ...config, max: 10, idleTimeoutMillis: 60_000 });
    // A connection that breaks fails its own query. Without a listener it would end the process.
    pool.on("connect", (client) => client.on("error", () => {}));
    this.#prisma = new PrismaClient({
      adapter: new PrismaPg(pool, { disposeExternalPool: true }),
    });
  }

  async query<Result>(work: (client: Client) => Promise<Result>): Promise<Result> {
    try {
      return await work(this.#prisma);
    } catch (error) {
      throw explainOutage(error);
    }
  }

  transaction<Result>(work: (client: Client) => Promise<Result>): Promise<Result> {
    return this.query(() => this.#prisma.$transaction(work, TRANSACTION_LIMITS));
  }

  async ping(): Promise<void> {
    await this.query((client) => client.$queryRaw`SELECT 1`);
  }

  close(): Promise<void> {
    return this.#prisma.$disconnect();
  }
}
