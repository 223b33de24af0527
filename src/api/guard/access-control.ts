// Who may come in, and how often. It sees only a request's headers, so it serves every transport.

import { hash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { isIPv4 } from "node:net";
import ipaddr from "ipaddr.js";
import proxyAddress from "proxy-addr";
import type { Budget } from "../../jobs/budget.js";
import { overLimit, QueensideError, quote } from "../../queens/errors.js";
import { withCommas } from "../../queens/wording.js";
import type { CallerCounter } from "../../rate-limit/caller-counter.js";
import { ADMIN, ANONYMOUS } from "../../store/job-requests.js";
import { ADMIN_KEY, type Caller } from "./caller.js";
import { guestOf, type JwtVerifier, looksLikeJwt, unknownToken } from "./tokens.js";

export interface AccessRules {
  /** Without one, the server is local and trusts every caller. */
  adminToken?: string;
  /** The pages that may call from a browser. "*" stands for any. */
  corsOrigins: string[];
  publicUrl?: string;
  /** How many proxies stand in front, whose X-Forwarded headers are believed. */
  proxyHops: number;
  requestsPerMinute: number;
  connectionsPerCaller: number;
  budgets: { full: Budget; public: Budget };
}

export class RateLimitError extends QueensideError {
  constructor(
    limit: number,
    readonly retrySeconds: number,
  ) {
    const rule = `The limit is ${withCommas(limit)} requests a minute, and a large one counts as several`;
    super("RATE_LIMITED", `${rule}. Try again in ${retrySeconds} s.`);
  }
}

export function isLoopback(hostname: string): boolean {
  if (isIPv4(hostname)) return hostname.startsWith("127.");
  const address = hostname.replace(/^\[(.*)\]$/, "$1");
  if (ipaddr.isValid(address)) return ipaddr.process(address).range() === "loopback";
  return /(^|\.)localhost$/.test(address);
}

const digest = (text: string): Buffer => hash("sha256", text, "buffer");

type Identity = Pick<Caller, "key" | "requester" | "expiresAt" | "budget">;

export class AccessControl {
  readonly #publicUrl: URL | null;
  readonly #held = new WeakSet<AbortSignal>();

  constructor(
    private readonly rules: AccessRules,
    private readonly counter: CallerCounter,
    /** Left out where the server has no sign-in. */
    private readonly jwts?: JwtVerifier,
  ) {
    this.#publicUrl = URL.parse(rules.publicUrl ?? "");
  }

  /** Keeps out other people's pages, also those that point their own name at this machine. */
  checkSite({ headers: { host = "", origin } }: IncomingMessage): void {
    const isLocalServer = !this.rules.adminToken;
    const own = URL.parse(`http://${host}`);
    const isKnownHost =
      own && (isLoopback(own.hostname) || own.hostname === this.#publicUrl?.hostname);
    if (!own || (isLocalServer && !isKnownHost)) {
      const advice = "Set QUEENSIDE_PUBLIC_URL to serve another name.";
      throw new QueensideError(
        "FORBIDDEN",
        `The Host ${quote(host)} is not this server. ${advice}`,
      );
    }
    if (origin === undefined) return;
    const page = URL.parse(origin);
    const isAllowed =
      [...this.rules.corsOrigins, this.#publicUrl?.origin].some((o) => o === origin || o === "*") ||
      (page && (page.host === own.host || (isLocalServer && isLoopback(page.hostname))));
    if (!isAllowed) {
      const advice = "List it in QUEENSIDE_CORS_ORIGINS.";
      throw new QueensideError(
        "FORBIDDEN",
        `The Origin ${quote(origin)} is not allowed. ${advice}`,
      );
    }
  }

  /** Names the caller and counts the request. A wrong token is refused, not taken for none. */
  async admit(
    request: IncomingMessage,
    authorization: unknown,
    signal: AbortSignal,
    requests = 1,
  ): Promise<Caller> {
    const address = this.#addressOf(request);
    const tokenless = this.#tokenlessAt(address);
    const identity = await this.#identify(authorization, tokenless).catch(async (error) => {
      // A refused request counts too, so that tokens cannot be guessed at any speed.
      await this.countRequests(tokenless, requests);
      throw error;
    });
    await this.countRequests(identity, requests);
    return { ...identity, address, baseUrl: this.#baseUrlOf(request), signal };
  }

  async countRequests({ key, budget }: Identity, requests: number): Promise<void> {
    if (!budget.isPublic || requests === 0) return;
    const limit = this.rules.requestsPerMinute;
    // However large a request is, waiting must be a way to get it through.
    const retrySeconds = await this.counter.spend(key, Math.min(requests, limit));
    if (retrySeconds > 0) throw new RateLimitError(limit, retrySeconds);
  }

  /** Counts the caller's request or socket as a connection, once, until it ends. */
  async holdConnection({ key, budget, signal }: Caller): Promise<void> {
    if (!budget.isPublic || this.#held.has(signal)) return;
    const connection = await this.counter.connect(key);
    if (connection.count > this.rules.connectionsPerCaller) {
      connection.release();
      throw overLimit(
        `The limit of ${this.rules.connectionsPerCaller} open connections is reached.`,
      );
    }
    this.#held.add(signal);
    if (signal.aborted) connection.release();
    else signal.addEventListener("abort", () => connection.release());
  }

  #tokenlessAt(address: string): Identity {
    const { adminToken, budgets } = this.rules;
    return adminToken
      ? { key: `address:${address}`, requester: ANONYMOUS, budget: budgets.public }
      : { key: ADMIN_KEY, requester: ADMIN, budget: budgets.full };
  }

  async #identify(authorization: unknown, tokenless: Identity): Promise<Identity> {
    if (!authorization) return tokenless;
    const { adminToken, budgets } = this.rules;
    const header = typeof authorization === "string" ? authorization : "";
    const token = /^Bearer +(.+)$/i.exec(header)?.[1] ?? "";
    if (adminToken && timingSafeEqual(digest(token), digest(adminToken))) {
      return { key: ADMIN_KEY, requester: ADMIN, budget: budgets.full };
    }
    const guest = guestOf(token);
    if (guest) return { ...tokenless, ...guest };
    if (this.jwts && looksLikeJwt(token)) {
      const user = await this.jwts.userOf(token);
      return { ...user, key: user.requester, budget: budgets.public };
    }
    // A server that checks no token has none to refuse.
    if (!adminToken && !this.jwts) return tokenless;
    throw unknownToken(token);
  }

  #addressOf(request: IncomingMessage): string {
    const address = proxyAddress(request, (_, hop) => hop < this.rules.proxyHops) ?? "";
    if (isIPv4(address)) return address;
    if (!ipaddr.isValid(address)) return address.replace(/:\d+$/, "").slice(0, 64);
    const parsed = ipaddr.process(address);
    // One subscriber to IPv6 has a whole /64 to choose from.
    return parsed instanceof ipaddr.IPv6 ? parsed.parts.slice(0, 4).join(":") : parsed.toString();
  }

  #baseUrlOf({ headers }: IncomingMessage): string {
    if (this.#publicUrl) return this.#publicUrl.href.replace(/\/$/, "");
    const isSecure = this.rules.proxyHops > 0 && headers["x-forwarded-proto"] === "https";
    return new URL(`${isSecure ? "https" : "http"}://${headers.host}`).origin;
  }
}
