// Where a request comes from, and under which name it has reached the server.

import type { IncomingMessage } from "node:http";
import { isIPv4 } from "node:net";
import { TLSSocket } from "node:tls";
import ipaddr from "ipaddr.js";
import proxyAddress from "proxy-addr";
import type { Authenticate } from "../../service/callers/session.js";
import { QueensideError, quote } from "../../engine/queens/errors.js";

export interface SiteRules {
  /** Only loopback's names reach a local server, and any of its pages may call. */
  isLocal: boolean;
  /** An app serves us inside its own server. */
  isMounted: boolean;
  /** Such as "/queens", or "" for the root. */
  basePath: string;
  /** The pages that may call from a browser. "*" stands for any. */
  corsOrigins: string[];
  /** Other origins of the app itself, whose pages may call as the user of a session. */
  trustedOrigins: string[];
  authenticate?: Authenticate;
  publicUrl?: string;
  /** How many proxies stand in front, whose X-Forwarded headers are believed. */
  proxyHops: number;
}

const PROXY_HEADER = /^(forwarded|x-forwarded-.*|x-real-ip|via)$/;

export function isLoopback(hostname: string): boolean {
  if (isIPv4(hostname)) return hostname.startsWith("127.");
  const address = hostname.replace(/^\[(.*)\]$/, "$1");
  if (ipaddr.isValid(address)) return ipaddr.process(address).range() === "loopback";
  return /(^|\.)localhost$/.test(address);
}

export class Site {
  readonly basePath: string;
  readonly isMounted: boolean;
  readonly #publicUrl: URL | null;

  constructor(private readonly rules: SiteRules) {
    this.basePath = rules.basePath;
    this.isMounted = rules.isMounted;
    this.#publicUrl = URL.parse(rules.publicUrl ?? "");
  }

  /** Keeps out other people's pages, also those that point their own name at this machine. */
  check({ headers: { host = "", origin } }: IncomingMessage): void {
    const { isLocal, corsOrigins, trustedOrigins } = this.rules;
    const own = URL.parse(`http://${host}`);
    const isKnownHost =
      own && (isLoopback(own.hostname) || own.hostname === this.#publicUrl?.hostname);
    if (!own || (isLocal && !isKnownHost)) {
      const advice = "Set QUEENSIDE_PUBLIC_URL to serve another name.";
      throw new QueensideError(
        "FORBIDDEN",
        `The Host ${quote(host)} is not this server. ${advice}`,
      );
    }
    if (origin === undefined) return;
    const page = URL.parse(origin);
    const isAllowed =
      [...corsOrigins, ...trustedOrigins, this.#publicUrl?.origin].some(
        (o) => o === origin || o === "*",
      ) ||
      (page && (page.host === own.host || (isLocal && isLoopback(page.hostname))));
    if (!isAllowed) {
      const forUsers = this.rules.authenticate ? ", or in trustedOrigins if it is your app's" : "";
      const advice = `List it in QUEENSIDE_CORS_ORIGINS${forUsers}.`;
      throw new QueensideError(
        "FORBIDDEN",
        `The Origin ${quote(origin)} is not allowed. ${advice}`,
      );
    }
  }

  /** A browser also sends cookies with the requests of other sites' pages, and with their sockets. */
  mayUseSession(request: IncomingMessage): boolean {
    const { host, origin, "sec-fetch-site": site = "none" } = request.headers;
    if (origin === undefined) return site === "same-origin" || site === "none";
    if (this.isTrusted(origin) || origin === this.#publicUrl?.origin) return true;
    // Behind a proxy that we were not told of, a secure page's request looks plain.
    const schemes = this.#isSecure(request) ? ["https"] : ["https", "http"];
    return schemes.some((scheme) => URL.parse(`${scheme}://${host}`)?.origin === origin);
  }

  isTrusted(origin = ""): boolean {
    return this.rules.trustedOrigins.includes(origin);
  }

  /** What shows that a request may have come through a proxy, if anything does. */
  signOfProxy({ headers, httpVersion }: IncomingMessage): string | undefined {
    if (this.#publicUrl) return "QUEENSIDE_PUBLIC_URL is set";
    if (this.rules.proxyHops > 0) return "QUEENSIDE_PROXY_HOPS is set";
    const header = Object.keys(headers).find((name) => PROXY_HEADER.test(name));
    if (header) return `the request has the header ${quote(header)}`;
    // This is all that a bare `proxy_pass` of nginx shows.
    return httpVersion === "1.0" ? "the request is HTTP/1.0" : undefined;
  }

  /** An IPv4 address, or the /64 of an IPv6 one. */
  addressOf(request: IncomingMessage): string {
    const address = proxyAddress(request, (_, hop) => hop < this.rules.proxyHops) ?? "";
    if (isIPv4(address)) return address;
    if (!ipaddr.isValid(address)) return address.replace(/:\d+$/, "").slice(0, 64);
    const parsed = ipaddr.process(address);
    // One subscriber to IPv6 has a whole /64 to choose from.
    return parsed instanceof ipaddr.IPv6 ? parsed.parts.slice(0, 4).join(":") : parsed.toString();
  }

  /** The server's address as this client knows it, with no slash at the end. */
  baseUrlOf(request: IncomingMessage): string {
    const scheme = this.#isSecure(request) ? "https" : "http";
    const { origin, pathname } = this.#publicUrl ?? new URL(`${scheme}://${request.headers.host}`);
    return origin + ((this.#publicUrl && pathname.replace(/\/$/, "")) || this.basePath);
  }

  #isSecure({ headers, socket }: IncomingMessage): boolean {
    // Each proxy may add to the list, and the first has the scheme that the client used.
    const schemes = this.rules.proxyHops > 0 ? String(headers["x-forwarded-proto"]) : "";
    return socket instanceof TLSSocket || /^https\s*(,|$)/i.test(schemes);
  }
}
