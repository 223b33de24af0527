// Turns a token, a session, or the lack of both, into a caller.

import { hash, timingSafeEqual } from "node:crypto";
import { ADMIN, ANONYMOUS, type Budget, type Caller, GUEST_PREFIX } from "./caller.js";
import type { JwtVerifier } from "./jwt.js";
import { digest, isGuestToken, looksLikeJwt, unknownToken } from "./tokens.js";

export interface IdentityRules {
  adminToken?: string;
  /** The server listens on loopback with no admin token, and so trusts every caller. */
  isLocal: boolean;
  budgets: { full: Budget; public: Budget };
}

const isSame = (a: string, b: string): boolean =>
  timingSafeEqual(hash("sha256", a, "buffer"), hash("sha256", b, "buffer"));

export class Identities {
  readonly #admin: Caller;

  constructor(
    private readonly rules: IdentityRules,
    /** Left out where the server has no sign-in. */
    private readonly jwts?: JwtVerifier,
  ) {
    this.#admin = { requester: ADMIN, key: ADMIN, budget: rules.budgets.full };
  }

  withoutToken(address: string): Caller {
    const { isLocal, budgets } = this.rules;
    if (isLocal) return this.#admin;
    return { requester: ANONYMOUS, key: `address:${address}`, budget: budgets.public };
  }

  /**
   * A wrong token is refused, not taken for none. A session outranks a guest token, which a page may
   * have kept from before its user signed in.
   */
  async identify(
    token: string | undefined,
    address: string,
    userOfSession?: () => Promise<string | undefined>,
  ): Promise<Caller> {
    const { adminToken, isLocal } = this.rules;
    if (token && adminToken && isSame(token, adminToken)) return this.#admin;
    if (token && this.jwts && looksLikeJwt(token)) {
      const { name, expiresAt } = await this.jwts.userOf(token);
      return this.#user(name, expiresAt);
    }
    const name = await userOfSession?.();
    if (name !== undefined) return this.#user(name);
    if (token === undefined) return this.withoutToken(address);
    if (isGuestToken(token)) {
      return { ...this.withoutToken(address), requester: GUEST_PREFIX + digest(token) };
    }
    // A server that checks no token has none to refuse.
    if (isLocal && !this.jwts) return this.#admin;
    throw unknownToken(token);
  }

  #user(name: string, expiresAt?: number): Caller {
    const requester = `user:${digest(name)}`;
    return { requester, key: requester, budget: this.rules.budgets.public, expiresAt };
  }
}
