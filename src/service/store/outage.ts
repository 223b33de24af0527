import { QueensideError } from "../../engine/queens/errors.js";

/** Outages that have words of their own. The second code is raised by our own trigger. */
const MESSAGES: Record<string, string> = {
  53100: "The database's disk is full.",
  QS001: "A newer release has migrated this database. Upgrade Queenside to use it.",
};

const OUTAGE_CODES = [
  // Postgres's classes for connections, logins, resources, shutdown and its own files.
  /^(08|28|53|57P|58)\w{2,3}$/,
  // A standby after a failover, a transaction that idled, a database being restored or upgraded.
  /^(25006|25P03|3D000|55000|QS001)$/,
  // Prisma's.
  /^(P10(01|02|08|17)|P20(24|28|37))$/,
  // The system's. A local socket's file is gone while its server is down.
  /^E(CONN\w+|PIPE|TIMEDOUT|NOTFOUND|AI_AGAIN|\w+UNREACH|HOSTDOWN|ADDRNOTAVAIL|NOENT)$/,
];

/** The pg driver gives these no code. */
const OUTAGE_MESSAGE =
  /^(Connection terminated|timeout exceeded when trying to connect|Client (has encountered a connection error|was closed)|Cannot use a pool after|The embedded database)/;

const OUTAGE_KINDS = ["DatabaseNotReachable", "ConnectionClosed", "SocketTimeout"];

interface Cause {
  code?: string;
  originalCode?: string;
  originalMessage?: string;
  kind?: string;
  message?: string;
  cause?: Cause;
  meta?: { driverAdapterError?: Cause };
}

/** An error and those behind it, through Prisma's wrappers too. */
export function causesOf(thrown: unknown): Cause[] {
  const error = thrown as Cause | undefined;
  return error ? [error, ...causesOf(error.cause ?? error.meta?.driverAdapterError)] : [];
}

const isOutage = ({ code, originalCode, kind = "", message = "" }: Cause): boolean =>
  OUTAGE_CODES.some((codes) => codes.test(originalCode ?? code ?? "")) ||
  OUTAGE_KINDS.includes(kind) ||
  OUTAGE_MESSAGE.test(message);

/** A refusal if the error is the database's trouble and not a bug; otherwise the error itself. */
export function explainOutage(error: unknown): unknown {
  const causes = error instanceof QueensideError ? [] : causesOf(error);
  if (!causes.some(isOutage)) return error;
  const message =
    causes.map(({ code, originalCode }) => MESSAGES[originalCode ?? code ?? ""]).find(Boolean) ??
    "The database is not available. Try again shortly.";
  return new QueensideError("UNAVAILABLE", message, undefined, { cause: error });
}
