// How to connect to Postgres. The parameters that the pg driver ignores are read here.

import pg from "pg";
import { badInput, quote } from "../../engine/queens/errors.js";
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
const ALIASES_OF_VERIFY_FULL = ["prefer", "require", "verify-ca"];

const DEFAULT_CONNECT_SECONDS = 5;
/** A timer that is set for longer fires at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** `URL` cannot parse the address of a local socket, which has no host. */
const parametersOf = (url: string): URLSearchParams => new URLSearchParams(/\?(.*)/.exec(url)?.[1]);

const withParameter = (url: string, parameter: string): string =>
  `${url}${url.includes("?") ? "&" : "?"}${parameter}`;

function wholeParameter(
  parameters: URLSearchParams,
  name: string,
  variable: string,
): number | null {
  const text = parameters.get(name);
  if (!text) return null;
  if (/^\d+$/.test(text)) return Number(text);
  throw badInput(`${name} in ${variable} must be a whole number, not ${quote(text)}.`);
}

/** What the driver must be told in place of the address's own parameters for TLS. */
function tlsOverrides(parameters: URLSearchParams, variable: string): string[] {
  const mode = parameters.get("sslmode") || "verify-full";
  const isAlias = ALIASES_OF_VERIFY_FULL.includes(mode);
  if (parameters.get("sslrootcert") !== "system") {
    return isAlias && parameters.get("uselibpqcompat") !== "true" ? ["sslmode=verify-full"] : [];
  }
  // To libpq, this word means the public authorities. The driver would open a file of that name.
  if (isAlias || mode === "verify-full") return ["sslmode=verify-full", "sslrootcert="];
  throw badInput(
    `sslrootcert=system in ${variable} checks the certificate, so it needs sslmode=verify-full, not ${quote(mode)}.`,
  );
}

/** Its connections send no startup parameter but those of the address: poolers refuse most. */
export function configFromUrl(url: string, variable = "DATABASE_URL"): DatabaseConfig {
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw badInput(`${variable} must be an address that starts with postgresql:// or postgres://.`);
  }
  const parameters = parametersOf(url);
  const schema = parameters.get("schema");
  if (schema && !SCHEMA_NAME.test(schema)) {
    const rule = "a name of up to 63 letters, digits, underscores and hyphens";
    throw badInput(`The schema in ${variable} must be ${rule}, not ${quote(schema)}.`);
  }
  const seconds = wholeParameter(parameters, "connect_timeout", variable);
  // Where a parameter is repeated, the driver takes the last.
  const overrides = tlsOverrides(parameters, variable);
  // An address's `options`, even empty, override those that BullMQ would send as it connects.
  if (!parameters.has("options")) overrides.push("options=");
  return {
    connectionString: overrides.reduce(withParameter, url),
    schema: schema || undefined,
    // For both of these, as in Prisma, 0 means no limit.
    connectionLimit: wholeParameter(parameters, "connection_limit", variable) || undefined,
    connectionTimeoutMillis: Math.min(1000 * (seconds ?? DEFAULT_CONNECT_SECONDS), MAX_TIMER_MS),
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
