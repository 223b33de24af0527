import { once } from "node:events";
import { isIP } from "node:net";
import { Redis, type RedisOptions } from "ioredis";

export interface RedisConfig {
  url: string;
  /** Keeps apart the keys of deployments that share one Redis. */
  prefix: string;
  /** False accepts any certificate. */
  verifiesTls: boolean;
}

export interface RedisConnection extends RedisConfig {
  /** Fails at once while Redis is away. */
  client: Redis;
  /** What the server said to INFO as it last connected. Empty if it did not say. */
  info(): Promise<string>;
}

/** What Redis says once a failover has made it a replica. */
const DEMOTED = /READONLY|^UNBLOCKED/;

const UNTRUSTED =
  /^(SELF_SIGNED_CERT_IN_CHAIN|DEPTH_ZERO_SELF_SIGNED_CERT|UNABLE_TO_(VERIFY_LEAF|GET_ISSUER))/;
const UNTRUSTED_REMEDY =
  "Set NODE_EXTRA_CA_CERTS to the certificate's authority. If the provider gives none, as Heroku does not, set QUEENSIDE_REDIS_VERIFY_TLS=false.";

/** TLS and the greeting take several round trips, which may be slow. */
const FIRST_CONNECTION_MS = 10_000;

function withRemedy(error: NodeJS.ErrnoException): Error {
  return UNTRUSTED.test(error.code ?? "")
    ? new Error(`${error.message}. ${UNTRUSTED_REMEDY}`)
    : error;
}

function tlsOf({ url, verifiesTls }: RedisConfig): RedisOptions["tls"] {
  const { protocol, hostname } = new URL(url.replace("@/", "@localhost/"));
  if (protocol !== "rediss:") return undefined;
  return {
    // Hosted servers pick their certificate by this name, which may not be an IP address.
    ...(!isIP(hostname.replace(/^\[|\]$/g, "")) && { servername: hostname }),
    ...(!verifiesTls && { rejectUnauthorized: false }),
  };
}

/**
 * Every connection has a `socketTimeout`: without it, one to a server that was lost without closing
 * it would be kept for many minutes.
 */
function connect(
  config: RedisConfig,
  options: Pick<RedisOptions, "maxRetriesPerRequest" | "socketTimeout">,
  onError: (error: Error) => void,
): Redis {
  return new Redis(config.url, {
    ...options,
    tls: tlsOf(config),
    // The check needs INFO, and prints outside the log for a user who may not run that.
    enableReadyCheck: false,
    retryStrategy: (attempt) => Math.min(100 * attempt, 1000),
    // A failover may leave connections open. A new one finds the new primary at the same address.
    reconnectOnError: ({ message }) => DEMOTED.test(message),
  }).on("error", (error) => onError(withRemedy(error)));
}

/** A connection that fails at once while Redis is away, so that no request waits for it. */
function connectFailFast(config: RedisConfig, onError: (error: Error) => void): Redis {
  const options = { enableOfflineQueue: false, maxRetriesPerRequest: 0, commandTimeout: 2_000 };
  return connect(config, { ...options, socketTimeout: 2_000 }, onError);
}

/** A connection that waits out any outage, as BullMQ's workers require. */
export function connectRetrying(config: RedisConfig, onError: (error: Error) => void): Redis {
  return connect(config, { maxRetriesPerRequest: null, socketTimeout: 10_000 }, onError);
}

/** Redis need not be up: jobs wait for it in Postgres. */
export async function openRedis(
  config: RedisConfig,
  onError: (error: Error) => void,
): Promise<RedisConnection> {
  const client = connectFailFast(config, onError);
  let info = Promise.resolve("");
  client.on("ready", () => {
    // Many users may not run INFO, and the queue does not need it.
    info = client.info().catch(() => "");
  });
  // A failure ends the wait too.
  const signal = AbortSignal.timeout(FIRST_CONNECTION_MS);
  await once(client, "ready", { signal }).catch(() => {});
  return { ...config, client, info: () => info };
}
