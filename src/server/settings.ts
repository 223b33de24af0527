// Every setting of the server, checked once at start. docs/settings.md describes them.

import { z } from "zod";
import { isLoopback } from "../api/guard/site.js";
import { badInput, quote } from "../engine/queens/errors.js";
import { nearestName } from "../engine/queens/nearest-name.js";
import { usableCores } from "../service/threads/cores.js";
import { isSecret, keyOf } from "../service/webhooks/secret.js";

export type Environment = Record<string, string | undefined>;

export interface Flags {
  port?: string;
  host?: string;
  threads?: string;
  dataDir?: string;
  worker?: boolean;
}

function whole(min: number, max: number): z.ZodType<number, string> {
  const error = `must be a whole number from ${min} to ${max}`;
  return z
    .string()
    .regex(/^\d+$/, error)
    .transform(Number)
    .refine((value) => value >= min && value <= max, error);
}

const positive = z
  .string()
  .transform(Number)
  .refine((value) => value > 0 && value <= 1e6, "must be a number above 0, and 1000000 at most");

const address = (...schemes: string[]): z.ZodString =>
  z
    .string()
    .refine(
      (text) => schemes.some((scheme) => text.startsWith(`${scheme}://`)) && isUrl(text),
      `must be an address that starts with ${schemes.map((scheme) => `${scheme}://`).join(" or ")}`,
    );

/** Postgres leaves the host out of the address of a local socket. */
const isUrl = (text: string): boolean => URL.canParse(text.replace("@/", "@localhost/"));

const splitAtCommas = (text: string): string[] =>
  text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);

const origins = z
  .string()
  .transform((text) => text.split(/[\s,]+/).filter(Boolean))
  .transform((list) => list.map((origin) => origin.replace(/\/$/, "").toLowerCase()))
  .refine(
    (list) => list.every((origin) => origin === "*" || /^[a-z][\w+.-]*:\/\/[^/*]+$/.test(origin)),
    "must be * or origins such as https://example.com, split by commas",
  );

const HOW_TO_MAKE_SECRET = "Put the output of `openssl rand -base64 32` after whsec_ to make one";

/** Several, so that a receiver can move to a new secret and miss nothing. */
const webhookSecrets = z
  .string()
  .transform((text) => text.split(/[\s,]+/).filter(Boolean))
  .refine((list) => list.length > 0 && list.every(isSecret), {
    error: `must be whsec_ and then base64. ${HOW_TO_MAKE_SECRET}`,
    abort: true,
  })
  .refine(
    (list) => list.every((secret) => keyOf(secret).length >= 24),
    `must hold 24 bytes or more, or it could be guessed. ${HOW_TO_MAKE_SECRET}`,
  );

const secretText = (length: number): z.ZodString =>
  z
    .string()
    .min(
      length,
      `must have ${length} characters or more, or it could be guessed. \`openssl rand -hex 24\` makes one`,
    );

const listOf = (items: string): z.ZodType<string[], string> =>
  z
    .string()
    .transform(splitAtCommas)
    .refine((list) => list.length > 0, `must name ${items}, split by commas`);

/** Past these, an index would leave the exact numbers of JavaScript, and a count those of Postgres. */
const listedSize = whole(1, 25);
const countedSize = whole(1, 28);

export const SETTINGS = z.object({
  PORT: whole(0, 65_535).optional(),
  HOST: z.string().default("127.0.0.1"),
  DATABASE_URL: address("postgresql", "postgres").optional(),
  // Another program may have set it, so it is checked only where a pooler makes it needed.
  DIRECT_URL: z.string().optional(),
  REDIS_URL: address("redis", "rediss").optional(),
  QUEENSIDE_REDIS_PREFIX: z.string().default("queenside"),
  QUEENSIDE_REDIS_VERIFY_TLS: z.stringbool("must be true or false").default(true),
  QUEENSIDE_DATA_DIR: z.string().default(".queenside"),
  QUEENSIDE_THREADS: whole(1, 1024).default(usableCores()),
  QUEENSIDE_WORKER: z.stringbool("must be true or false").default(true),
  QUEENSIDE_WINDOW: whole(1, 10_000).optional(),
  QUEENSIDE_MAX_ATTEMPTS: whole(1, 1000).default(20),
  QUEENSIDE_RETENTION_HOURS: positive.optional(),
  QUEENSIDE_MEMORY_MB: whole(1, 1e7).optional(),
  QUEENSIDE_CACHE_MB: whole(0, 1e6).optional(),
  QUEENSIDE_LOG_LEVEL: z
    .enum(
      ["debug", "info", "warn", "error", "silent"],
      "must be debug, info, warn, error or silent",
    )
    .default("info"),
  QUEENSIDE_LOG_OPERATIONS: z.stringbool("must be true or false").default(false),

  QUEENSIDE_ADMIN_TOKEN: secretText(16)
    .regex(/^[!-~]+$/, "must be ASCII with no spaces")
    .optional(),
  QUEENSIDE_JWT_SECRET: secretText(32).optional(),
  QUEENSIDE_JWKS_URL: address("https", "http").optional(),
  QUEENSIDE_JWT_ISSUER: z.string().optional(),
  QUEENSIDE_JWT_AUDIENCE: listOf("audiences").optional(),
  QUEENSIDE_JWT_AUDIENCE_CLAIM: listOf("claims").default(["aud"]),
  QUEENSIDE_CORS_ORIGINS: origins.default([]),
  QUEENSIDE_PUBLIC_URL: address("https", "http").optional(),
  QUEENSIDE_PROXY_HOPS: whole(0, 10).default(0),
  QUEENSIDE_REQUESTS_PER_MINUTE: whole(1, 1e9).default(3000),
  QUEENSIDE_CONNECTIONS_PER_CALLER: whole(1, 1e6).default(100),
  QUEENSIDE_MAX_EXPORTS: whole(1, 1000).default(8),

  QUEENSIDE_WEBHOOK_URL: address("https", "http")
    .refine((url) => !/%(?![\da-f]{2})/i.test(url), "must have each % of its own written as %25")
    .optional(),
  QUEENSIDE_WEBHOOK_SECRET: webhookSecrets.optional(),
  QUEENSIDE_WEBHOOK_MAX_BACKLOG: whole(1, 1e7).default(100_000),

  QUEENSIDE_MAX_STORED_N: listedSize.default(17),
  QUEENSIDE_MAX_INDEXED_N: listedSize.default(20),
  QUEENSIDE_MAX_COUNTED_N: countedSize.default(22),
  QUEENSIDE_SEARCH_SECONDS: positive.default(60),
  QUEENSIDE_MAX_LIVE_JOBS: whole(1, 1e6).default(1000),
  QUEENSIDE_MAX_STORED_MB: positive.default(10_000),

  QUEENSIDE_PUBLIC_MAX_N: listedSize.default(15),
  QUEENSIDE_PUBLIC_MAX_COUNTED_N: countedSize.default(17),
  QUEENSIDE_PUBLIC_SEARCH_SECONDS: positive.default(5),
  QUEENSIDE_PUBLIC_MAX_LIVE_JOBS: whole(0, 1e6).default(20),
  QUEENSIDE_PUBLIC_MAX_STORED_MB: positive.default(200),
});

export type Settings = z.infer<typeof SETTINGS>;
type Name = keyof Settings;

const FLAG_NAMES: Record<string, string> = {
  PORT: "--port",
  HOST: "--host",
  QUEENSIDE_THREADS: "--threads",
  QUEENSIDE_DATA_DIR: "--data-dir",
};

/** A wrong value of these is not repeated in the message. */
const SECRET: Name[] = [
  "DATABASE_URL",
  "REDIS_URL",
  "QUEENSIDE_ADMIN_TOKEN",
  "QUEENSIDE_JWT_SECRET",
  "QUEENSIDE_WEBHOOK_URL",
  "QUEENSIDE_WEBHOOK_SECRET",
];

/** A flag wins over its variable. An empty variable counts as unset. */
export function readSettings(flags: Flags, environment: Environment): Settings {
  const fromFlags = withValues({
    PORT: flags.port,
    HOST: flags.host,
    QUEENSIDE_THREADS: flags.threads,
    QUEENSIDE_DATA_DIR: flags.dataDir,
    QUEENSIDE_WORKER: flags.worker === false ? "false" : undefined,
  });
  checkSpelling(withValues(environment));
  const given = { ...withValues(environment), ...fromFlags };
  const { data: settings, error } = SETTINGS.safeParse(given);
  if (error) {
    const name = error.issues[0].path[0] as Name;
    const shown = SECRET.includes(name) ? "" : `, not ${quote(given[name])}`;
    throw badInput(
      `${name in fromFlags ? FLAG_NAMES[name] : name} ${error.issues[0].message}${shown}.`,
    );
  }
  if (settings.REDIS_URL && !settings.DATABASE_URL) {
    throw badInput("REDIS_URL needs DATABASE_URL: the embedded database has a queue of its own.");
  }
  if (settings.QUEENSIDE_WEBHOOK_URL && !settings.QUEENSIDE_WEBHOOK_SECRET) {
    throw badInput(`QUEENSIDE_WEBHOOK_URL needs QUEENSIDE_WEBHOOK_SECRET. ${HOW_TO_MAKE_SECRET}.`);
  }
  checkJwtSettings(settings);
  return settings;
}

/** Kubernetes adds these for each service whose name starts as ours does. */
const SERVICE_VARIABLE = /_(PORT|HOST)(_|$)/;

/** A slip in a name would leave its setting at the default, which may lose data or let others in. */
function checkSpelling(environment: Record<string, string>): void {
  const bare = (name: string): string => name.replace(/^QUEENSIDE_/, "");
  const names = Object.keys(SETTINGS.shape);
  for (const typed of unknownNamesIn(environment)) {
    const nearest = nearestName(bare(typed), names.map(bare));
    const meant = names.find((name) => bare(name) === nearest);
    if (!meant || meant in environment || SERVICE_VARIABLE.test(typed)) continue;
    throw badInput(`${typed} is not a setting. Did you mean ${meant}? Rename it, or unset it.`);
  }
}

const unknownNamesIn = (environment: Environment): string[] =>
  Object.keys(environment).filter(
    (name) => name.startsWith("QUEENSIDE_") && !(name in SETTINGS.shape),
  );

function checkJwtSettings(settings: Settings): void {
  const { QUEENSIDE_JWT_SECRET: secret, QUEENSIDE_JWKS_URL: jwksUrl } = settings;
  if (secret && jwksUrl)
    throw badInput("Set QUEENSIDE_JWT_SECRET or QUEENSIDE_JWKS_URL, not both.");
  // Anyone who knows a public key could sign with it as a secret.
  if (secret?.startsWith("-----BEGIN")) {
    throw badInput("QUEENSIDE_JWT_SECRET is for HS256. For a key pair, set QUEENSIDE_JWKS_URL.");
  }
  for (const name of ["QUEENSIDE_JWT_ISSUER", "QUEENSIDE_JWT_AUDIENCE"] as const) {
    if (settings[name] && !secret && !jwksUrl) {
      throw badInput(`${name} needs QUEENSIDE_JWT_SECRET or QUEENSIDE_JWKS_URL.`);
    }
    if (jwksUrl && !settings[name]) {
      throw badInput(
        `QUEENSIDE_JWKS_URL needs ${name}, because a provider may sign other apps' tokens with the same keys. Give your app's value, or * to accept any.`,
      );
    }
  }
  if (settings.QUEENSIDE_JWT_AUDIENCE_CLAIM.join() !== "aud" && !settings.QUEENSIDE_JWT_AUDIENCE) {
    throw badInput(
      "QUEENSIDE_JWT_AUDIENCE_CLAIM needs QUEENSIDE_JWT_AUDIENCE, the values to accept.",
    );
  }
}

export function requireTokenOffLoopback({ HOST, QUEENSIDE_ADMIN_TOKEN }: Settings): void {
  if (!QUEENSIDE_ADMIN_TOKEN && !isLoopback(HOST)) {
    throw badInput(
      `Listening on ${quote(HOST)} lets others in, so it needs QUEENSIDE_ADMIN_TOKEN. The address comes from --host, or else from the variable HOST, which some shells set. To stay local, use HOST=127.0.0.1.`,
    );
  }
}

/** Doubts that do not stop a start. Kubernetes, for one, adds variables with our prefix. */
export function warningsAbout(settings: Settings, environment: Environment): string[] {
  const warnings = unknownNamesIn(environment).map(
    (name) => `${name} is not a setting, and is ignored`,
  );
  if (settings.QUEENSIDE_WEBHOOK_SECRET && !settings.QUEENSIDE_WEBHOOK_URL) {
    warnings.push("No webhook will be sent: QUEENSIDE_WEBHOOK_URL is not set");
  }
  if (!settings.QUEENSIDE_WORKER && !settings.DATABASE_URL) {
    warnings.push("No job will run: no other process can reach the embedded database");
  }
  return warnings;
}

function withValues(values: Environment): Record<string, string> {
  const trimmed = Object.entries(values).map(([name, value]) => {
    // A program may give a number or a boolean.
    if (value && typeof value === "object") throw badInput(`${name} must be text.`, name);
    return [name, String(value ?? "").trim()];
  });
  return Object.fromEntries(trimmed.filter(([, value]) => value)) as Record<string, string>;
}
