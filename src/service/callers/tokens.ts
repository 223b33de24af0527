// Guest tokens, and the refusal of any token.

import { hash, randomBytes } from "node:crypto";
import { QueensideError } from "../../engine/queens/errors.js";

/** Tells callers apart in the database, and keeps their tokens, names and addresses out of it. */
export const digest = (text: string): string => hash("sha256", text, "base64url").slice(0, 22);

export function invalidToken(cause: string): QueensideError {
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

export const isGuestToken = (token: string): boolean =>
  token.startsWith(GUEST_TOKEN_START) && token === withChecksum(token.slice(0, -CHECKSUM_LENGTH));

/** Why a token is none that this server takes. */
export function unknownToken(token: string, whyPublic?: string): QueensideError {
  if (token.startsWith(GUEST_TOKEN_START)) {
    return invalidToken("It is a guest token that was altered or cut short. Create a new one.");
  }
  return invalidToken(
    looksLikeJwt(token)
      ? "This server takes no JWT: it needs QUEENSIDE_JWT_SECRET or QUEENSIDE_JWKS_URL."
      : (whyPublic ?? 'Send "Bearer" and the token, or none at all.'),
  );
}

export const looksLikeJwt = (token: string): boolean => token.split(".").length === 3;
