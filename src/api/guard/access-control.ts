// Who may come in. It sees only a request's headers, so it serves every transport.

import type { IncomingMessage } from "node:http";
import type { Writable } from "node:stream";
import type { CallerCounter } from "../../service/callers/counter.js";
import { Identities, type IdentityRules, type Source } from "../../service/callers/identities.js";
import type { JwtVerifier } from "../../service/callers/jwt.js";
import { type RateRules, Rates } from "../../service/callers/rates.js";
import { nameOf } from "../../service/callers/session.js";
import { isGuestToken } from "../../service/callers/tokens.js";
import { Connection } from "../connection.js";
import { Site, type SiteRules } from "./site.js";

export interface AccessRules extends SiteRules, IdentityRules, RateRules {
  /** Called the first time that a server with no admin token takes a caller for the public. */
  onProxy: (reason: string) => void;
}

/** For use behind a proxy or in an app that keeps `Authorization` for a sign-in of its own. */
const OWN_HEADER = "queenside-authorization";
const TOKEN_HEADERS = ["authorization", OWN_HEADER];

/**
 * The bearer token among headers. Another scheme, such as Basic, is a proxy's and no token. Anything
 * else, such as a token with no scheme, gives the empty token, which is always wrong.
 */
export function tokenIn(headers: Record<string, unknown>): string | undefined {
  for (const name of TOKEN_HEADERS) {
    const value = headers[name];
    if (!value) continue;
    const [, scheme = "Bearer", token = ""] =
      (typeof value === "string" && /^(\S+) +(\S.*)$/.exec(value)) || [];
    if (scheme.toLowerCase() === "bearer") return token;
  }
  return undefined;
}

export class AccessControl {
  readonly site: Site;
  readonly rates: Rates;
  readonly #identities: Identities;
  #hasSeenProxy = false;

  constructor(
    private readonly rules: AccessRules,
    counter: CallerCounter,
    jwts?: JwtVerifier,
  ) {
    this.site = new Site(rules);
    this.rates = new Rates(rules, counter);
    this.#identities = new Identities(rules, jwts);
  }

  /**
   * Names the caller and counts the request. `channel` is the response or socket that answers it. The
   * app is not yet asked about a socket that may still show a token.
   */
  async admit(
    request: IncomingMessage,
    channel: Writable,
    { token = tokenIn(request.headers), requests = 1, mayShowToken = false } = {},
  ): Promise<Connection> {
    const source = this.#sourceOf(request);
    let caller = this.#identities.withoutToken(source);
    try {
      if (token !== undefined || (this.rules.authenticate && !mayShowToken)) {
        caller = await this.#identities.identify(token, source, () =>
          this.#userOfSession(request, token),
        );
      }
    } finally {
      // A refused request counts too, so that tokens cannot be guessed at any speed.
      await this.rates.count(caller, requests);
    }
    return new Connection(caller, this.site.baseUrlOf(request), this.rates, channel);
  }

  #sourceOf(request: IncomingMessage): Source {
    const address = this.site.addressOf(request);
    if (!this.rules.isLocal) return { address, isTrusted: false };
    const sign = this.site.signOfProxy(request);
    if (!sign) return { address, isTrusted: true };
    const whyPublic = `With no QUEENSIDE_ADMIN_TOKEN, only a direct local caller is the admin, and this one may have come through a proxy: ${sign}. Set that token, and send it.`;
    if (!this.#hasSeenProxy) this.rules.onProxy(whyPublic);
    this.#hasSeenProxy = true;
    return { address, isTrusted: false, whyPublic };
  }

  async #userOfSession(request: IncomingMessage, token?: string): Promise<string | undefined> {
    const appToken = token !== undefined && isGuestToken(token) ? undefined : token;
    // A token that was meant for us is wrong by now, and no session makes up for that.
    if (
      appToken !== undefined &&
      appToken === tokenIn({ [OWN_HEADER]: request.headers[OWN_HEADER] })
    )
      return undefined;
    // The app is asked wherever the request comes from, because it may throw to keep strangers out.
    const name = nameOf(await this.rules.authenticate?.(request, appToken));
    return name !== undefined && this.site.mayUseSession(request) ? name : undefined;
  }
}
