import { setMaxListeners } from "node:events";
import { SpanKind } from "@opentelemetry/api";
import pTimeout from "p-timeout";
import type { Logger } from "pino";
import type { Counter } from "prom-client";
import { causeOf } from "../../engine/queens/errors.js";
import type { Database } from "../store/database.js";
import {
  giveUpEvent,
  leaseEvents,
  pauseEndpoint,
  postponeEvent,
  removeEvent,
  renewEventLeases,
  type WebhookEvent,
} from "../store/webhook-events.js";
import { Loop } from "../threads/loop.js";
import { inSpan, untraced } from "../tracing/spans.js";
import { continueTrace, traceHeaders } from "../tracing/trace-context.js";
import { logGivenUp } from "./backlog.js";
import { eventType, messageId, signedMessage } from "./message.js";
import { post } from "./post.js";
import { retryAfter } from "./retries.js";

export interface WebhookSenderDeps {
  database: Database;
  url: URL;
  secrets: string[];
  attempts: Counter<"result">;
  log: Logger;
  /** Hears why an attempt failed that will be repeated. */
  onRetry: (error: unknown) => void;
  onDatabaseError: (error: unknown) => void;
}

const POSTS_AT_ONCE = 16;
const POLL_MS = 1_000;
const RENEW_MS = 1_000;
const STOP_TIMEOUT_MS = 1_000;

const STOPPED =
  "The receiver answered 410 Gone. Webhooks wait until a process starts with QUEENSIDE_WEBHOOK_URL";

/** Posts the events that are due. It holds no lock or connection while it waits for the receiver. */
export class WebhookSender {
  readonly #sending: Loop;
  readonly #renewing: Loop;
  readonly #attempts = new Map<WebhookEvent, Promise<void>>();
  readonly #stopping = new AbortController();

  constructor(private readonly deps: WebhookSenderDeps) {
    const onError = deps.onDatabaseError;
    this.#sending = new Loop(() => this.#sendDue(), { everyMs: POLL_MS, onError });
    const renew = (): Promise<void> => renewEventLeases(deps.database, [...this.#attempts.keys()]);
    this.#renewing = new Loop(renew, { everyMs: RENEW_MS, onError });
    setMaxListeners(POSTS_AT_ONCE, this.#stopping.signal);
  }

  /** For when a job has ended, so that its event need not wait for the next look. */
  wake(): void {
    this.#sending.wake();
  }

  /** Hands back the events in flight. If the database is away, their leases run out. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    const loops = [this.#sending, this.#renewing].map((loop) => loop.stop());
    const stopped = Promise.all(loops).then(() => Promise.all(this.#attempts.values()));
    await pTimeout(stopped, { milliseconds: STOP_TIMEOUT_MS, message: false });
  }

  async #sendDue(): Promise<void> {
    const room = POSTS_AT_ONCE - this.#attempts.size;
    if (room === 0) return;
    const events = await leaseEvents(this.deps.database, room);
    for (const event of events) {
      const attempt = this.#attempt(event)
        .catch(this.deps.onDatabaseError)
        .finally(() => {
          this.#attempts.delete(event);
          this.wake();
        });
      this.#attempts.set(event, attempt);
    }
  }

  async #attempt(event: WebhookEvent): Promise<void> {
    const { database, attempts } = this.deps;
    try {
      await continueTrace(event.traceContext, () => this.#post(event));
    } catch (error) {
      if (this.#stopping.signal.aborted) return postponeEvent(database, event, 0);
      attempts.inc({ result: "failed" });
      return this.#fail({ ...event, failures: event.failures + 1 }, error);
    }
    attempts.inc({ result: "delivered" });
    await removeEvent(database, event);
  }

  async #fail(event: WebhookEvent, error: unknown): Promise<void> {
    const { database, log, onRetry } = this.deps;
    const retry = retryAfter(event.failures, error);
    if (!retry) {
      const reason = `Attempt ${event.failures} failed: ${causeOf(error)}`;
      return logGivenUp(log, await giveUpEvent(database, event), reason);
    }
    if (retry.pauseMs > 0) await pauseEndpoint(database, retry.pauseMs);
    await postponeEvent(database, event, retry.delayMs);
    if (retry.pauseMs === Infinity) log.error(STOPPED);
    else onRetry(error);
  }

  #post(event: WebhookEvent): Promise<void> {
    const { url, secrets } = this.deps;
    const attributes = {
      "queenside.job.id": event.jobId,
      "queenside.webhook.id": messageId(event),
      "queenside.webhook.type": eventType(event),
      "queenside.webhook.attempt": event.failures + 1,
      "server.address": url.hostname,
    };
    return inSpan("queenside.webhook", { kind: SpanKind.CLIENT, attributes }, () => {
      const { headers, body } = signedMessage(event, secrets);
      const message = { headers: { ...headers, ...traceHeaders() }, body };
      // The SDK's own span of a request has its path and query string, which may hold a key.
      return untraced(() => post(url, message, this.#stopping.signal));
    });
  }
}
