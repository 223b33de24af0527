import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { type Caller, OWNER, type Shared } from "../callers/caller.js";
import { FairShare } from "../callers/fair-share.js";
import { QueensideError } from "../../engine/queens/errors.js";
import { type DatabaseConfig, schemaOf } from "./connection.js";
import { Prisma, PrismaClient } from "./generated/client.js";
import { NewerReleaseError } from "./migrate.js";
import { explainOutage } from "./outage.js";
import { localSettingsOf, SharedSessionPool, settingsOf, withSettings } from "./session.js";

export { configFromUrl, type DatabaseConfig } from "./connection.js";
export type Client = Prisma.TransactionClient;

export const DEFAULT_POOL_SIZE = 10;

/** Far above Prisma's 5 s, which a wait for a job's row can outlast. */
const TRANSACTION_LIMITS = { maxWait: 30_000, timeout: 60_000 };

interface WriteAccess {
  newerMigration: string | null;
  isReadOnly: boolean;
  /** The statement that would give the role what it lacks. */
  grant: string | null;
}

/** It takes no lock on our tables, so that it waits for no other work. */
const WRITE_ACCESS = Prisma.sql`
  SELECT newer_migration() AS "newerMigration",
    current_setting('transaction_read_only')::boolean AS "isReadOnly",
    (SELECT format('GRANT ALL ON ALL TABLES IN SCHEMA %1$I TO %2$I; '
        'GRANT ALL ON ALL SEQUENCES IN SCHEMA %1$I TO %2$I', current_schema(), current_user)
      FROM unnest(${Object.values(Prisma.ModelName)}::text[]) AS name,
        unnest('{SELECT,INSERT,UPDATE,DELETE}'::text[]) AS privilege
      WHERE NOT has_table_privilege(to_regclass(quote_ident(name)), privilege)
        OR NOT has_sequence_privilege(pg_get_serial_sequence('"Job"', 'serial'), 'USAGE')
      LIMIT 1) AS "grant"`;

/** What every caller's view of a database has in common. */
interface Connections {
  pool: pg.Pool;
  prisma: PrismaClient;
  /** Set where a pooler shares sessions, so that each transaction must bring its own settings. */
  localSettings?: string;
  /** Half of the connections. The pool's own queue is first come, first served. */
  publicShare: FairShare;
}

function connect(config: DatabaseConfig, poolSize: number): Connections {
  const sized = { ...config, max: poolSize, idleTimeoutMillis: 60_000 };
  const pool = config.direct
    ? new SharedSessionPool(sized)
    : new pg.Pool(withSettings(sized, settingsOf(config)));
  // A connection that breaks fails its own query. Without a listener it would end the process.
  pool.on("connect", (client) => client.on("error", () => {})).on("error", () => {});
  return {
    pool,
    prisma: new PrismaClient({ adapter: new PrismaPg(pool, { schema: schemaOf(config) }) }),
    localSettings: config.direct && localSettingsOf(config),
    publicShare: new FairShare({
      name: "the database",
      capacity: Math.ceil(poolSize / 2),
      canOverdraw: true,
      maxWaitMs: TRANSACTION_LIMITS.maxWait,
    }),
  };
}

/** The Prisma client, with outages turned into the refusal UNAVAILABLE. */
export class Database implements Shared<Database> {
  constructor(
    private readonly config: DatabaseConfig,
    private readonly poolSize = DEFAULT_POOL_SIZE,
    private readonly connections = connect(config, poolSize),
    private readonly caller = OWNER,
  ) {}

  forCaller({ requester, key, budget }: Caller): Database {
    // The caller's signal is left out, so that a change of several steps is not cut short.
    return new Database(this.config, this.poolSize, this.connections, { requester, key, budget });
  }

  async query<Result>(work: (client: Client) => Promise<Result>): Promise<Result> {
    const { prisma, publicShare } = this.connections;
    try {
      if (!this.caller.budget.isPublic) return await work(prisma);
      return await publicShare.run(this.caller, () => work(prisma));
    } catch (error) {
      throw explainOutage(error);
    }
  }

  /** A tag for one statement, whose values travel as parameters. Gives its rows, if any. */
  sql<Row>(text: TemplateStringsArray, ...values: unknown[]): Promise<Row[]> {
    return this.query((client) => client.$queryRaw<Row[]>(text, ...values));
  }

  /**
   * For a statement that is so frequent or large that planning it and Prisma's conversions would be
   * much of its cost. The rows are the driver's own, with a bigint as text.
   */
  async queryPrepared<Row extends pg.QueryResultRow>(
    name: string,
    sql: Prisma.Sql,
  ): Promise<Row[]> {
    const { pool, localSettings } = this.connections;
    // A session that a pooler shares does not keep a client's prepared statements.
    const statement = { name: localSettings ? "" : name, text: sql.text, values: sql.values };
    return (await this.query(() => pool.query<Row>(statement))).rows;
  }

  transaction<Result>(work: (client: Client) => Promise<Result>): Promise<Result> {
    const { prisma, localSettings } = this.connections;
    return this.query(() =>
      prisma.$transaction(async (client) => {
        if (localSettings) await client.$executeRawUnsafe(localSettings);
        return work(client);
      }, TRANSACTION_LIMITS),
    );
  }

  /** Rejects, with the cause, unless this process could store a job now. */
  async ping(): Promise<void> {
    const [access] = await this.query((client) => client.$queryRaw<WriteAccess[]>(WRITE_ACCESS));
    if (access.newerMigration) throw new NewerReleaseError(access.newerMigration);
    if (access.isReadOnly) {
      const remedy = "Connect to the primary, with default_transaction_read_only off.";
      throw new QueensideError("UNAVAILABLE", `The database is read-only. ${remedy}`);
    }
    if (access.grant) {
      const message = `The database's role may not write Queenside's tables. Run: ${access.grant}`;
      throw new QueensideError("UNAVAILABLE", message);
    }
  }

  async close(): Promise<void> {
    const { pool, prisma } = this.connections;
    await prisma.$disconnect();
    // Not left to Prisma, which knows of the pool only once it has run a query itself.
    if (!pool.ending) await pool.end();
  }
}
