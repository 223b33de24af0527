// Not `fetch`, which refuses an address with a password, and ports such as 6000 and 10080.

import http from "node:http";
import https from "node:https";
import { finished } from "node:stream/promises";
import { retryAfterMs } from "../callers/retry-after.js";
import type { Message } from "./message.js";

const TIMEOUT_MS = 15_000;

/** The receiver has answered, but not with a success. */
export class Refusal extends Error {
  readonly status?: number;
  /** The status as text, which names the failure in a span. */
  readonly code: string;
  /** The wait that its Retry-After header asks for, or 0. */
  readonly retryAfterMs: number;

  constructor({ statusCode, headers }: http.IncomingMessage) {
    const advice = headers.location
      ? " Redirects are not followed: set QUEENSIDE_WEBHOOK_URL to the final address."
      : "";
    super(`The receiver answered with status ${statusCode}.${advice}`);
    this.status = statusCode;
    this.code = String(statusCode);
    this.retryAfterMs = retryAfterMs(headers["retry-after"]);
  }
}

/** Rejects unless the receiver answers with a status of 2xx in time. */
export async function post(url: URL, message: Message, signal: AbortSignal): Promise<void> {
  const options = { method: "POST", headers: message.headers, signal };
  const request = (url.protocol === "https:" ? https : http).request(url, options);
  const timer = setTimeout(
    () => request.destroy(new Error(`The receiver did not answer in ${TIMEOUT_MS / 1000} s.`)),
    TIMEOUT_MS,
  );
  try {
    const response = await new Promise<http.IncomingMessage>((resolve, reject) =>
      request.on("response", resolve).on("error", reject).end(message.body),
    );
    // Only the status counts. The body is read so that the connection can be used again.
    await finished(response.resume()).catch(() => {});
    if (Math.floor(response.statusCode! / 100) !== 2) throw new Refusal(response);
  } finally {
    clearTimeout(timer);
  }
}
