// Why a start cannot use Postgres, in one line with what to do about it.

import pg from "pg";
import { causeOf, QueensideError } from "../../engine/queens/errors.js";
import { type DatabaseConfig, schemaOf } from "./connection.js";
import { causesOf } from "./outage.js";

interface Names {
  role: string;
  database: string;
  schema: string;
}

const OWN_SCHEMA = "Add ?schema=queenside to the address, to give Queenside a schema of its own.";
const CHECK_SERVER = "Check the host and the port, and that the server is running.";

/** Each pattern is tried on an error's code and message. Codes are Node's or Postgres's. */
const REMEDIES: [RegExp, (names: Names) => string][] = [
  [
    /^(SELF_SIGNED_CERT_IN_CHAIN|DEPTH_ZERO_SELF_SIGNED_CERT|UNABLE_TO_(VERIFY_LEAF|GET_ISSUER))/,
    () => "Add sslrootcert=/path/to/ca.pem to the address, with the certificate's authority.",
  ],
  [/^ERR_TLS_CERT_ALTNAME_INVALID/, () => "Use a host name that the certificate lists."],
  [/does not support SSL/, () => "Turn on TLS at the server, or take sslmode out of the address."],
  [/^28000 .*(no encryption|SSL off)/, () => "If the server needs TLS, add sslmode=verify-full."],
  [/^28|authentication failed|^ SASL/, () => "Check the user and the password in the address."],
  [/^3D000/, ({ database }) => `Run: CREATE DATABASE ${database}`],
  [
    /^42501 .* for database/,
    ({ role, database }) => `Run: GRANT CREATE, CONNECT ON DATABASE ${database} TO ${role}`,
  ],
  [
    /^42501 .* for schema/,
    ({ role, schema }) => `Run: GRANT USAGE, CREATE ON SCHEMA ${schema} TO ${role}`,
  ],
  [
    /^42501/,
    ({ role }) => `Connect as the role that owns the tables, or run: GRANT that_role TO ${role}`,
  ],
  [/^(42P07|42710)/, () => OWN_SCHEMA],
  [/^25006/, () => "Connect to the primary, with default_transaction_read_only off."],
  [/^53300/, () => "Allow more connections, or lower connection_limit in the address."],
  [
    /unsupported startup parameter/,
    () => "The pooler refuses it: take it out of the address, and set it with ALTER ROLE … SET.",
  ],
  [
    /timeout expired|connection timeout/,
    () => `${CHECK_SERVER} If it is slow to wake, add connect_timeout=30 to the address.`,
  ],
  [/^E(CONNREFUSED|NOTFOUND|AI_AGAIN|TIMEDOUT|\w+UNREACH)/, () => CHECK_SERVER],
];

/** An error that already names its remedy is returned as it is. */
function explainStartFailure(error: unknown, config: DatabaseConfig, variable: string): Error {
  if (error instanceof QueensideError && !error.cause) return error;
  const causes = causesOf(error);
  const texts = causes.map(
    ({ originalCode, code, originalMessage, message }) =>
      `${originalCode ?? code ?? ""} ${originalMessage ?? message}`,
  );
  const remedy = REMEDIES.find(([pattern]) => texts.some((text) => pattern.test(text)))?.[1];
  const reason =
    causes.find(({ originalMessage }) => originalMessage)?.originalMessage ??
    causeOf(error instanceof QueensideError ? error.cause : error);
  const advice = remedy ? `. ${remedy(namesIn(config, texts))}` : "";
  const message = `Cannot use the database at ${variable}: ${reason}${advice}`;
  return new Error(message.replace(/\s+/g, " "), { cause: error });
}

function namesIn(config: DatabaseConfig, texts: string[]): Names {
  const { user = "", database = "" } = new pg.Client(config);
  const schema = / for schema (.+)/.exec(texts.join("\n"))?.[1] ?? schemaOf(config);
  const [role, ...others] = [user, database, schema].map((name) => pg.escapeIdentifier(name));
  return { role, database: others[0], schema: others[1] };
}

/** Runs a step of the start, and explains its failure as one of the address that it used. */
export function usingAddress<Result>(
  config: DatabaseConfig,
  variable: string,
  step: (config: DatabaseConfig) => Promise<Result>,
): Promise<Result> {
  return step(config).catch((error: unknown) => {
    throw explainStartFailure(error, config, variable);
  });
}

/** For a step that connects by `sessionConfigOf`. */
export function usingSession<Result>(
  config: DatabaseConfig,
  step: (config: DatabaseConfig) => Promise<Result>,
): Promise<Result> {
  const variable = config.direct ? "DIRECT_URL" : "DATABASE_URL";
  return usingAddress(config.direct ?? config, variable, () => step(config));
}
