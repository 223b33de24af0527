import { QueensideError } from "../queens/errors.js";

const DISK_FULL = "53100";

const OUTAGE_CODES = [
  // Postgres's classes for connections, logins, resources, shutdown and its own files.
  /^(08|28|53|57P|58)\w{2,3}$/,
  // A standby after a failover, a transaction that idled, a database that is being restored.
  /^(25006|25P03|3D000|55000)$/,
  // Prisma's.
  /^(P10(01|02|08|17)|P20(24|28|37))$/,
  // The system's. A local socket's file is gone while its server is down.
  /^E(CONN\w+|PIPE|TIMEDOUT|NOTFOUND|AI_AGAIN|\w+UNREACH|HOSTDOWN|ADDRNOTAVAIL|NOENT)$/,
];

/** The pg driver gives these no code. */
const OUTAGE_MESSAGE =
  /^(Connection terminated|timeout exceeded when trying to connect|Client (has encountered a connection error|was closed)|The embedded database)/;

const OUTAGE_KINDS = ["DatabaseNotReachable", "ConnectionClosed", "SocketTimeout"];

interface Cause {
  code?: string;
  originalCode?: string;
  kind?: string;
  message?: string;
  cause?: Cause;
  meta?: { driverAdapterError?: Cause };
}

function causesOf(error: Cause | undefined): Cause[] {
  return error ? [error, ...causesOf(error.cause ?? error.meta?.driverAdapterError)] : [];
}

const isOutage = ({ code, originalCode, kind = "", message = "" }: Cause): boolean =>
  OUTAGE_CODES.some((codes) => codes.test(originalCode ?? code ?? "")) ||
  OUTAGE_KINDS.includes(kind) ||
  OUTAGE_MESSAGE.test(message);

/** A refusal if the error is the database's trouble and not a bug; otherwise the error itself. */
export function explainOutage(error: unknown): unknown {
  const causes = error instanceof QueensideError ? [] : causesOf(error as Cause);
  if (!causes.some(isOutage)) return error;
  const message = causes.some(({ code, originalCode }) => (originalCode ?? code) === DISK_FULL)
    ? "The database's disk is full."
    : "The database is not available. Try again shortly.";
  return new QueensideError("UNAVAILABLE", message, undefined, { cause: error });
}
