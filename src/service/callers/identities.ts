// Turns a token, a session, or the lack of both, into a caller.

import { hash, timingSafeEqual } from "node:crypto";
import { ADMIN, ANONYMOUS, type Budget, type Caller, GUEST_PREFIX } from "./caller.js";
import type { JwtVerifier } from "./jwt.js";
import { digest, isGuestToken, looksLikeJwt, unknownToken } from "./tokens.js";

export interface IdentityRules {
  adminToken?: string;
  budgets: { full: Budget; public: Budget };
}

/** Where a request comes from. */
export interface Source extends Pick<Caller, "whyPublic"> {
  address: string;
  /** It came straight from this machine, to a server with no admin token. */
  isTrusted: boolean;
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

  withoutToken({ address, isTrusted, whyPublic }: Source): Caller {
    if (isTrusted) return this.#admin;
    const budget = this.rules.budgets.public;
    return { requester: ANONYMOUS, key: `address:${address}`, budget, whyPublic };
  }

  /**
   * A wrong token is refused, not taken for none. A session outranks a guest token, which a page may
   * have kept from before its user signed in.
   */
  async identify(
    token: string | undefined,
    source: Source,
    userOfSession?: () => Promise<string | undefined>,
  ): Promise<Caller> {
    const { adminToken } = this.rules;
    if (token && adminToken && isSame(token, adminToken)) return this.#admin;
    if (token && this.jwts && looksLikeJwt(token)) {
      const { name, expiresAt } = await this.jwts.userOf(token);
      return this.#user(name, expiresAt);
    }
    const name = await userOfSession?.();
    if (name !== undefined) return this.#user(name);
    if (token === undefined) return this.withoutToken(source);
    if (isGuestToken(token)) {
      return { ...this.withoutToken(source), requester: GUEST_PREFIX + digest(token) };
    }
    // A server that checks no token has none to refuse.
    if (source.isTrusted && !this.jwts) return this.#admin;
    throw unknownToken(token, source.whyPublic);
  }

  #user(name: string, expiresAt?: number): Caller {
    const requester = `user:${digest(name)}`;
    return { requester, key: requester, budget: this.rules.budgets.public, expiresAt };
  }
}
