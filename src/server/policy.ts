// Turns settings into the rules that the lower layers take.

import type { AccessRules } from "../api/guard/access-control.js";
import type { Budget } from "../service/callers/caller.js";
import { JwtVerifier } from "../service/callers/jwt.js";
import { MAX_PLAIN_N } from "../engine/queens/problem.js";
import type { Quotas } from "../service/store/quota.js";
import type { Runtime } from "./runtime.js";
import type { Settings } from "./settings.js";

const bytes = (megabytes: number): number => Math.round(megabytes * 1e6);

export function quotasOf(settings: Settings): Quotas {
  return {
    total: {
      liveJobs: settings.QUEENSIDE_MAX_LIVE_JOBS,
      bytes: bytes(settings.QUEENSIDE_MAX_STORED_MB),
    },
    public: {
      liveJobs: settings.QUEENSIDE_PUBLIC_MAX_LIVE_JOBS,
      bytes: bytes(settings.QUEENSIDE_PUBLIC_MAX_STORED_MB),
    },
  };
}

function budgetsOf(settings: Settings): AccessRules["budgets"] {
  const full: Budget = {
    isPublic: false,
    maxN: {
      BOARDS: settings.QUEENSIDE_MAX_STORED_N,
      INDEX: settings.QUEENSIDE_MAX_INDEXED_N,
      COUNT: settings.QUEENSIDE_MAX_COUNTED_N,
      ONE: MAX_PLAIN_N,
    },
    searchSeconds: settings.QUEENSIDE_SEARCH_SECONDS,
    // Any filter of n=17, and for the public any of n=16.
    allowance: 10,
  };
  const forPublic: Budget = {
    isPublic: true,
    maxN: {
      BOARDS: Math.min(full.maxN.BOARDS, settings.QUEENSIDE_PUBLIC_MAX_N),
      INDEX: Math.min(full.maxN.INDEX, settings.QUEENSIDE_PUBLIC_MAX_N),
      COUNT: Math.min(full.maxN.COUNT, settings.QUEENSIDE_PUBLIC_MAX_COUNTED_N),
      ONE: MAX_PLAIN_N,
    },
    searchSeconds: Math.min(full.searchSeconds, settings.QUEENSIDE_PUBLIC_SEARCH_SECONDS),
    allowance: 2,
    withToken: full,
  };
  return { full, public: forPublic };
}

export function accessRulesOf({ settings, mounting, log }: Runtime): AccessRules {
  return {
    basePath: "",
    trustedOrigins: [],
    ...mounting,
    adminToken: settings.QUEENSIDE_ADMIN_TOKEN,
    isMounted: Boolean(mounting),
    isLocal: !mounting && !settings.QUEENSIDE_ADMIN_TOKEN,
    onProxy: (reason) => log.warn(reason),
    corsOrigins: settings.QUEENSIDE_CORS_ORIGINS,
    publicUrl: settings.QUEENSIDE_PUBLIC_URL,
    proxyHops: settings.QUEENSIDE_PROXY_HOPS,
    requestsPerMinute: settings.QUEENSIDE_REQUESTS_PER_MINUTE,
    connectionsPerCaller: settings.QUEENSIDE_CONNECTIONS_PER_CALLER,
    budgets: budgetsOf(settings),
  };
}

/** Undefined for a server that has no sign-in. */
export function jwtVerifierOf(
  settings: Settings,
  onJwksError: (error: unknown) => void,
): JwtVerifier | undefined {
  const { QUEENSIDE_JWT_ISSUER: issuer, QUEENSIDE_JWT_AUDIENCE: audiences } = settings;
  const rules = {
    secret: settings.QUEENSIDE_JWT_SECRET,
    jwksUrl: settings.QUEENSIDE_JWKS_URL,
    issuer: issuer === "*" ? undefined : issuer,
    audiences: audiences?.includes("*") ? undefined : audiences,
    audienceClaims: settings.QUEENSIDE_JWT_AUDIENCE_CLAIM,
  };
  return rules.secret || rules.jwksUrl ? new JwtVerifier(rules, onJwksError) : undefined;
}
