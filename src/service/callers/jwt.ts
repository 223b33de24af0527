// Verifies the JWTs of the app's own sign-in.

import { errors, type JWTPayload, jwtVerify, type JWTVerifyGetKey } from "jose";
import { KeySet } from "./key-set.js";
import { expiredToken, invalidToken } from "./tokens.js";

export interface JwtRules {
  /** For HS256. */
  secret?: string;
  jwksUrl?: string;
  issuer?: string;
  /** If set, one of `audienceClaims` must be or include one of these. */
  audiences?: string[];
  audienceClaims: string[];
}

/** The issuer's clock may be ahead of ours. This is for `nbf` alone: `exp` is exact. */
const CLOCK_TOLERANCE_SECONDS = 30;

export class JwtVerifier {
  readonly #getKey: JWTVerifyGetKey;

  constructor(
    private readonly rules: JwtRules,
    onJwksError: (error: unknown) => void,
  ) {
    const secret = Buffer.from(rules.secret ?? "");
    this.#getKey = rules.jwksUrl ? new KeySet(rules.jwksUrl, onJwksError).getKey : () => secret;
  }

  /** The user that a JWT names. Throws the cause if it is refused. */
  async userOf(token: string): Promise<{ name: string; expiresAt?: number }> {
    const claims = await this.#claimsOf(token);
    this.#checkAudience(claims);
    const { sub, exp } = claims;
    const expiresAt = exp === undefined ? undefined : 1000 * exp;
    if (expiresAt !== undefined && expiresAt <= Date.now()) throw expiredToken(expiresAt);
    // The standard asks for text, but many apps put the number of a row here.
    const name: unknown = Number.isSafeInteger(sub) ? String(sub) : sub;
    if (typeof name !== "string" || !name) throw invalidToken('It names no user in "sub".');
    return { name, expiresAt };
  }

  async #claimsOf(token: string): Promise<JWTPayload> {
    const { jwksUrl, issuer } = this.rules;
    const algorithms = jwksUrl ? undefined : ["HS256"];
    const options = { algorithms, issuer, clockTolerance: CLOCK_TOLERANCE_SECONDS };
    try {
      return (await jwtVerify(token, this.#getKey, options)).payload;
    } catch (error) {
      // Its signature and issuer are sound, and `userOf` checks `exp` itself.
      if (error instanceof errors.JWTExpired) return error.payload;
      throw error instanceof errors.JOSEError ? invalidToken(faultOf(error)) : error;
    }
  }

  #checkAudience(claims: JWTPayload): void {
    const { audiences, audienceClaims } = this.rules;
    const given = audienceClaims.flatMap((name) => claims[name] ?? []);
    if (!audiences || audiences.some((audience) => given.includes(audience))) return;
    const names = audienceClaims.map((name) => `"${name}"`).join(" or ");
    throw invalidToken(
      given.length === 0
        ? `It lacks the claim ${names}.`
        : `Its claim ${names} is not what this server expects.`,
    );
  }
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
