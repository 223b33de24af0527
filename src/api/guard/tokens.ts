// The tokens that name a user: a JWT from the app's own sign-in, or a guest token from this server.

import { createHash, randomBytes } from "node:crypto";
import { createRemoteJWKSet, errors, type JWTPayload, jwtVerify, type JWTVerifyGetKey } from "jose";
import { QueensideError } from "../../queens/errors.js";
import { GUEST_PREFIX } from "../../store/job-requests.js";

export interface JwtRules {
  /** For HS256. */
  secret?: string;
  jwksUrl?: string;
  issuer?: string;
  audience?: string;
}

export interface TokenHolder {
  requester: string;
  /** In milliseconds since 1970. */
  expiresAt?: number;
}

/** A token signed with an unknown key makes us fetch the keys again, but no more often than this. */
const JWKS_COOLDOWN_MS = 1_000;
/** The issuer's clock may be ahead of ours. This is for `nbf` alone: `exp` is exact. */
const CLOCK_TOLERANCE_SECONDS = 30;

const digest = (text: string): string =>
  createHash("sha256").update(text).digest("base64url").slice(0, 22);

function invalidToken(cause: string): QueensideError {
  const message = `The token is wrong. ${cause}`;
  return new QueensideError("FORBIDDEN", message, undefined, { reason: "TOKEN_INVALID" });
}

export function expiredToken(expiresAt: number): QueensideError {
  const time = new Date(Math.max(expiresAt, 0)).toISOString();
  const message = `The token expired at ${time}. Get a new one.`;
  return new QueensideError("FORBIDDEN", message, undefined, { reason: "TOKEN_EXPIRED" });
}

// A guest token is a random secret. Anyone may have one, so a signature would prove nothing, and
// nothing need be stored or shared between processes. Its checksum tells a damaged token from a new
// guest's.
const GUEST_TOKEN_START = "guest_";
const CHECKSUM_LENGTH = 8;

const withChecksum = (text: string): string => text + digest(text).slice(0, CHECKSUM_LENGTH);

export function createGuestToken(): string {
  return withChecksum(GUEST_TOKEN_START + randomBytes(24).toString("base64url"));
}

/** Null for anything but a whole guest token. */
export function guestOf(token: string): TokenHolder | null {
  const isGuestToken =
    token.startsWith(GUEST_TOKEN_START) && token === withChecksum(token.slice(0, -CHECKSUM_LENGTH));
  return isGuestToken ? { requester: GUEST_PREFIX + digest(token) } : null;
}

/** Why a token is none that this server takes. */
export function unknownToken(token: string): QueensideError {
  if (token.startsWith(GUEST_TOKEN_START)) {
    return invalidToken("It is a guest token that was altered or cut short. Create a new one.");
  }
  return invalidToken(
    looksLikeJwt(token)
      ? "This server takes no JWT: it needs QUEENSIDE_JWT_SECRET or QUEENSIDE_JWKS_URL."
      : 'Send "Bearer" and the token, or none at all.',
  );
}

export const looksLikeJwt = (token: string): boolean => token.split(".").length === 3;

export class JwtVerifier {
  readonly #getKey: JWTVerifyGetKey;

  constructor(
    private readonly rules: JwtRules,
    onJwksError: (error: unknown) => void,
  ) {
    const secret = Buffer.from(rules.secret ?? "");
    this.#getKey = rules.jwksUrl ? remoteKeys(rules.jwksUrl, onJwksError) : () => secret;
  }

  /** The user that a JWT names. Throws the cause if it is refused. */
  async userOf(token: string): Promise<TokenHolder> {
    const { sub, exp } = await this.#claimsOf(token);
    const expiresAt = exp === undefined ? undefined : 1000 * exp;
    if (expiresAt !== undefined && expiresAt <= Date.now()) throw expiredToken(expiresAt);
    // The standard asks for text, but many apps put the number of a row here.
    const name: unknown = Number.isSafeInteger(sub) ? String(sub) : sub;
    if (typeof name !== "string" || !name) throw invalidToken('It names no user in "sub".');
    return { requester: `user:${digest(name)}`, expiresAt };
  }

  async #claimsOf(token: string): Promise<JWTPayload> {
    const { jwksUrl, issuer, audience } = this.rules;
    const algorithms = jwksUrl ? undefined : ["HS256"];
    const options = { algorithms, issuer, audience, clockTolerance: CLOCK_TOLERANCE_SECONDS };
    try {
      return (await jwtVerify(token, this.#getKey, options)).payload;
    } catch (error) {
      if (error instanceof errors.JWTExpired) throw expiredToken(1000 * Number(error.payload.exp));
      throw error instanceof errors.JOSEError ? invalidToken(faultOf(error)) : error;
    }
  }
}

const KEY_FAULTS = [
  errors.JWKSNoMatchingKey,
  errors.JWKSMultipleMatchingKeys,
  errors.JOSENotSupported,
];

/** Keys that cannot be fetched are an outage: a client must not throw a good token away for it. */
function remoteKeys(url: string, onError: (error: unknown) => void): JWTVerifyGetKey {
  const getKey = createRemoteJWKSet(new URL(url), { cooldownDuration: JWKS_COOLDOWN_MS });
  return (header, token) =>
    getKey(header, token).catch((cause: unknown) => {
      if (KEY_FAULTS.some((fault) => cause instanceof fault)) throw cause;
      onError(cause);
      const message = "The keys that verify tokens cannot be fetched. Try again shortly.";
      throw new QueensideError("UNAVAILABLE", message, undefined, { cause });
    });
}

function faultOf(error: errors.JOSEError): string {
  if (error instanceof errors.JWTClaimValidationFailed) {
    if (error.reason === "missing") return `It lacks the claim "${error.claim}".`;
    if (error.claim === "nbf") return 'It is not valid yet, by its claim "nbf".';
    return `Its claim "${error.claim}" is not what this server expects.`;
  }
  switch (error.code) {
    case errors.JWSSignatureVerificationFailed.code:
      return "Its signature does not match this server's key.";
    case errors.JWKSNoMatchingKey.code:
      return "Its signature is by a key that is not in this server's key set.";
    case errors.JWKSMultipleMatchingKeys.code:
      return 'It must name the key that signed it, in "kid".';
    case errors.JOSEAlgNotAllowed.code:
    case errors.JOSENotSupported.code:
      return "It is signed with an algorithm that this server does not accept.";
    default:
      return "It is not a well-formed JWT.";
  }
}
