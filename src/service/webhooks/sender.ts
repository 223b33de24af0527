import { setMaxListeners } from "node:events";
import pTimeout from "p-timeout";
import type { Logger } from "pino";
import { causeOf } from "../../engine/queens/errors.js";
import type { Database } from "../store/database.js";
import {
  leaseEvents,
  postponeEvent,
  removeEvent,
  removeOverflow,
  renewEventLeases,
  type WebhookEvent,
} from "../store/webhook-events.js";
import { Loop } from "../threads/loop.js";
import { inSpan } from "../tracing/spans.js";
import { continueTrace, traceHeaders } from "../tracing/trace-context.js";
import { eventType, messageId, signedMessage } from "./message.js";
import type { WebhookMetrics } from "./metrics.js";
import { post } from "./post.js";
import { retryDelayMs } from "./retries.js";

export interface WebhookSenderDeps {
  database: Database;
  url: URL;
  secrets: string[];
  maxBacklog: number;
  metrics: WebhookMetrics;
  log: Logger;
  /** Hears why an attempt failed that will be repeated. */
  onRetry: (error: unknown) => void;
  onDatabaseError: (error: unknown) => void;
}

const POSTS_AT_ONCE = 16;
const POLL_MS = 1_000;
const RENEW_MS = 1_000;
const TRIM_MS = 5_000;
const STOP_TIMEOUT_MS = 1_000;

/** Posts the events that are due. It holds no lock or connection while it waits for the receiver. */
export class WebhookSender {
  readonly #sending: Loop;
  readonly #renewing: Loop;
  readonly #trimming: Loop;
  readonly #attempts = new Map<WebhookEvent, Promise<void>>();
  readonly #stopping = new AbortController();

  constructor(private readonly deps: WebhookSenderDeps) {
    const onError = deps.onDatabaseError;
    this.#sending = new Loop(() => this.#sendDue(), { everyMs: POLL_MS, onError });
    const renew = (): Promise<void> => renewEventLeases(deps.database, [...this.#attempts.keys()]);
    this.#renewing = new Loop(renew, { everyMs: RENEW_MS, onError });
    this.#trimming = new Loop(() => this.#trim(), { everyMs: TRIM_MS, onError });
    setMaxListeners(POSTS_AT_ONCE, this.#stopping.signal);
  }

  /** For when a job has ended, so that its event need not wait for the next look. */
  wake(): void {
    this.#sending.wake();
  }

  /** Hands back the events in flight. If the database is away, their leases run out. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    const loops = [this.#sending, this.#renewing, this.#trimming].map((loop) => loop.stop());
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
    const { database, metrics, onRetry } = this.deps;
    try {
      await continueTrace(event.traceContext, () => this.#post(event));
      metrics.attempts.inc({ result: "delivered" });
    } catch (error) {
      if (this.#stopping.signal.aborted) return postponeEvent(database, event, 0);
      metrics.attempts.inc({ result: "failed" });
      const failures = event.failures + 1;
      const delayMs = retryDelayMs(failures, error);
      if (delayMs !== null) {
        onRetry(error);
        return postponeEvent(database, { ...event, failures }, delayMs);
      }
      this.#reportGivenUp(event, `Attempt ${failures} failed: ${causeOf(error)}`);
    }
    await removeEvent(database, event);
  }

  #post(event: WebhookEvent): Promise<void> {
    const attributes = {
      "queenside.job.id": event.jobId,
      "queenside.webhook.id": messageId(event),
      "queenside.webhook.type": eventType(event),
      "queenside.webhook.attempt": event.failures + 1,
    };
    return inSpan("queenside.webhook", attributes, () => {
      const { headers, body } = signedMessage(event, this.deps.secrets);
      const message = { headers: { ...headers, ...traceHeaders() }, body };
      return post(this.deps.url, message, this.#stopping.signal);
    });
  }

  async #trim(): Promise<void> {
    const { database, maxBacklog } = this.deps;
    const reason = `More than ${maxBacklog} events were waiting (QUEENSIDE_WEBHOOK_MAX_BACKLOG).`;
    const removed = await removeOverflow(database, maxBacklog);
    for (const event of removed) this.#reportGivenUp(event, reason);
    if (removed.length > 0) this.#trimming.wake();
  }

  #reportGivenUp(event: Pick<WebhookEvent, "id" | "jobId" | "status">, reason: string): void {
    const details = { jobId: event.jobId, webhookId: messageId(event), type: eventType(event) };
    this.deps.metrics.givenUp.inc();
    this.deps.log.error({ ...details, reason }, "A webhook was given up");
  }
}
