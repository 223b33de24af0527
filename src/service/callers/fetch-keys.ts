// One fetch of a key set, which recognises the addresses that are often set in its place.

import { createLocalJWKSet, type JSONWebKeySet, type JWTVerifyGetKey } from "jose";
import { retryAfterMs } from "./retry-after.js";

const TIMEOUT_MS = 5_000;
const FIREBASE_KEYS =
  "https://www.googleapis.com/service_accounts/v1/jwk/securetoken@system.gserviceaccount.com";
const USE_JWKS_URI =
  "Use the jwks_uri that your provider gives at /.well-known/openid-configuration.";

export class KeysUnavailable extends Error {
  constructor(
    message: string,
    /** `isMistake`: the address is wrong, so waiting will not help. */
    readonly advice: { isMistake?: boolean; retryAfterMs?: number },
  ) {
    super(message);
  }
}

const mistake = (message: string): Error => new KeysUnavailable(message, { isMistake: true });

export async function fetchKeys(url: string): Promise<JWTVerifyGetKey> {
  const response = await fetch(url, {
    headers: { accept: "application/json, application/jwk-set+json" },
    // Whoever serves the keys can sign in as anyone, so only the address that was set is trusted.
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const text = await response.text();
  if (response.status !== 200) throw faultOfStatus(response);
  let body: unknown;
  try {
    body = JSON.parse(text);
    return createLocalJWKSet(body as JSONWebKeySet);
  } catch {
    throw faultOfBody(Object(body) as Record<string, unknown>);
  }
}

function faultOfStatus({ status, headers, url }: Response): Error {
  const location = headers.get("location");
  if (location && status >= 300 && status < 400) {
    return mistake(
      `The address redirects, and a redirect is not followed. If you trust where it leads, set QUEENSIDE_JWKS_URL=${new URL(location, url).href}`,
    );
  }
  if ([401, 404].includes(status)) return mistake(`The address answers ${status}. ${USE_JWKS_URI}`);
  const advice = { retryAfterMs: retryAfterMs(headers.get("retry-after")) };
  return new KeysUnavailable(`The address answers ${status}.`, advice);
}

function faultOfBody(body: Record<string, unknown>): Error {
  if (typeof body.jwks_uri === "string") {
    return mistake(
      `The address is that of an OIDC discovery document, not of a key set. Set QUEENSIDE_JWKS_URL=${body.jwks_uri}`,
    );
  }
  if (Object.values(body).some((value) => String(value).startsWith("-----BEGIN CERTIFICATE"))) {
    return mistake(
      `The address has X.509 certificates, not a key set. For Firebase, set QUEENSIDE_JWKS_URL=${FIREBASE_KEYS}`,
    );
  }
  return mistake(
    `The address has no key set, which is JSON with a list of "keys". ${USE_JWKS_URI}`,
  );
}
