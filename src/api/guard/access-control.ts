// Who may come in, and how often. It sees only a request's headers, so it serves every transport.

import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import ipaddr from "ipaddr.js";
import proxyAddress from "proxy-addr";
import type { Budget } from "../../jobs/budget.js";
import { overLimit, QueensideError, quote } from "../../queens/errors.js";
import { withCommas } from "../../queens/wording.js";
import type { CallerCounter } from "../../rate-limit/caller-counter.js";
import { ADMIN_KEY, type Caller } from "./caller.js";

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
  const address = hostname.replace(/^\[(.*)\]$/, "$1");
  if (ipaddr.isValid(address)) return ipaddr.process(address).range() === "loopback";
  return /(^|\.)localhost$/.test(address);
}

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

export class AccessControl {
  readonly #publicUrl: URL | null;
  readonly #held = new WeakSet<AbortSignal>();

  constructor(
    private readonly rules: AccessRules,
    private readonly counter: CallerCounter,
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
    const { adminToken, budgets } = this.rules;
    const isTrusted = !adminToken || this.#isToken(authorization, adminToken);
    const address = this.#addressOf(request);
    const caller = {
      key: isTrusted ? ADMIN_KEY : `address:${address}`,
      address,
      budget: isTrusted ? budgets.full : budgets.public,
      baseUrl: this.#baseUrlOf(request),
      signal,
    };
    await this.countRequests(caller, requests);
    if (isTrusted || !authorization) return caller;
    throw new QueensideError(
      "FORBIDDEN",
      'The token is wrong. Send "Bearer" and the token, or none at all.',
    );
  }

  async countRequests({ key, budget }: Caller, requests: number): Promise<void> {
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

  #isToken(authorization: unknown, token: string): boolean {
    const offered = typeof authorization === "string" && /^Bearer +(.+)$/i.exec(authorization)?.[1];
    return timingSafeEqual(digest(offered || ""), digest(token));
  }

  #addressOf(request: IncomingMessage): string {
    const address = proxyAddress(request, (_, hop) => hop < this.rules.proxyHops) ?? "";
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
