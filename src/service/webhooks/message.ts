// An event as a message of Standard Webhooks 1.0: https://www.standardwebhooks.com

import { createHmac } from "node:crypto";
import { JOB_KINDS } from "../../engine/queens/goals.js";
import { problemFromText } from "../../engine/queens/problem-text.js";
import { problemId } from "../store/job.js";
import type { WebhookEvent } from "../store/webhook-events.js";
import { keyOf } from "./secret.js";

export interface Message {
  headers: Record<string, string>;
  body: string;
}

export const messageId = ({ id }: Pick<WebhookEvent, "id">): string => `msg_${id}`;

export const eventType = ({ status }: Pick<WebhookEvent, "status">): string =>
  `job.${status.toLowerCase()}`;

function bodyOf(event: WebhookEvent): string {
  // A job fails if this release cannot read its problem, and that must be told too.
  const problem = problemFromText(event.problem);
  return JSON.stringify({
    type: eventType(event),
    timestamp: event.endedAt,
    data: {
      id: event.jobId,
      status: event.status,
      goal: JOB_KINDS[event.kind].goal,
      problem: problem && { id: problemId(problem), ...problem },
      solutionCount: String(event.solutionCount),
      error: event.error,
    },
  });
}

/** Each attempt has the same id and body, with its own time. Each secret gives a signature. */
export function signedMessage(event: WebhookEvent, secrets: string[]): Message {
  const [id, timestamp, body] = [messageId(event), Math.floor(Date.now() / 1000), bodyOf(event)];
  const signatures = secrets.map((secret) =>
    createHmac("sha256", keyOf(secret)).update(`${id}.${timestamp}.${body}`).digest("base64"),
  );
  const headers = {
    "content-type": "application/json",
    "user-agent": "Queenside",
    "webhook-id": id,
    "webhook-timestamp": String(timestamp),
    "webhook-signature": signatures.map((signature) => `v1,${signature}`).join(" "),
  };
  return { headers, body };
}
