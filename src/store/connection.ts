// How to connect to Postgres. The pg driver ignores Prisma's parameters, so they are read here.

import pg from "pg";
import { badInput, quote } from "../queens/errors.js";
import { MonitoredClient } from "./monitored-client.js";

export interface DatabaseConfig extends pg.PoolConfig {
  /** Where the tables are. Left out: `public`, though `migrate` then follows the search_path. */
  schema?: string;
  /** The most connections that a process may hold. */
  connectionLimit?: number;
  /** Set when the address is a pooler that shares sessions: the way to a session of one's own. */
  direct?: DatabaseConfig;
}

/** Postgres cuts a longer name short, and Prisma cannot quote a quotation mark. */
const SCHEMA_NAME = /^[\w$][\w$ .-]{0,62}$/;

/** The driver checks the certificate in full for these modes too, after a warning of many lines. */
const ALIASES_OF_VERIFY_FULL = /(?<=[?&]sslmode=)(prefer|require|verify-ca)(?=&|$)/g;

/** `URL` cannot parse the address of a local socket, which has no host. */
const parametersOf = (url: string): URLSearchParams => new URLSearchParams(/\?(.*)/.exec(url)?.[1]);

/** Its connections send no startup parameter but those of the address: poolers refuse most. */
export function configFromUrl(url: string, variable = "DATABASE_URL"): DatabaseConfig {
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw badInput(`${variable} must be an address that starts with postgresql:// or postgres://.`);
  }
  const parameters = parametersOf(url);
  const [schema, limit] = [parameters.get("schema"), parameters.get("connection_limit")];
  if (schema && !SCHEMA_NAME.test(schema)) {
    const rule = "a name of up to 63 letters, digits, underscores and hyphens";
    throw badInput(`The schema in ${variable} must be ${rule}, not ${quote(schema)}.`);
  }
  if (limit && !/^\d+$/.test(limit)) {
    throw badInput(`connection_limit in ${variable} must be a whole number, not ${quote(limit)}.`);
  }
  const followsLibpq = parameters.get("uselibpqcompat") === "true";
  const address = followsLibpq ? url : url.replace(ALIASES_OF_VERIFY_FULL, "verify-full");
  // An address's `options`, even empty, override those that BullMQ would send as it connects.
  const options = parameters.has("options") ? "" : `${url.includes("?") ? "&" : "?"}options=`;
  return {
    connectionString: address + options,
    schema: schema || undefined,
    // To Prisma, 0 means no limit.
    connectionLimit: Number(limit) || undefined,
    connectionTimeoutMillis: 5_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    Client: MonitoredClient,
  };
}

/** For work that needs one session throughout: LISTEN, a session's lock, or its settings. */
export const sessionConfigOf = (config: DatabaseConfig): DatabaseConfig => config.direct ?? config;

export const schemaOf = (config: DatabaseConfig): string => config.schema ?? "public";

/** Runs `work` on a connection of its own, whose end releases its locks and rolls it back. */
export async function withConnection<Result>(
  config: DatabaseConfig,
  work: (client: pg.Client) => Promise<Result>,
): Promise<Result> {
  // A broken connection also fails the query in flight, which is how it is reported.
  const client = new pg.Client(config).on("error", () => {});
  try {
    await client.connect();
    return await work(client);
  } finally {
    await client.end();
  }
}
