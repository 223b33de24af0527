import { Webhook } from "standardwebhooks";
import { readSettings, warningsAbout } from "../../src/server/settings.js";
import { signedMessage } from "../../src/service/webhooks/message.js";
import { Refusal } from "../../src/service/webhooks/post.js";
import { retryAfter } from "../../src/service/webhooks/retries.js";
import { SECRET, secretFrom } from "../support/receiver.js";

const HOUR_MS = 3_600_000;
const URL = "https://example.com/hook";
const refusal = (statusCode, headers = {}) => new Refusal({ statusCode, headers });
const settingsWith = (url, secret) =>
  readSettings({}, { QUEENSIDE_WEBHOOK_URL: url, QUEENSIDE_WEBHOOK_SECRET: secret });

test("retries begin within 10 s, back off, and end after three days", () => {
  const delays = [];
  for (let retry; (retry = retryAfter(delays.length + 1, new Error()));) delays.push(retry.delayMs);
  expect(delays[0]).toBeLessThanOrEqual(5_000);
  for (let i = 1; i < 10; i++) expect(delays[i]).toBeGreaterThan(1.5 * delays[i - 1]);
  expect(Math.max(...delays)).toBeLessThanOrEqual(1.25 * HOUR_MS);
  expect(delays.reduce((sum, ms) => sum + ms)).toBeGreaterThan(72 * HOUR_MS);
});

test.each([
  ["120", 120_000],
  [new Date(Date.now() + HOUR_MS / 2).toUTCString(), HOUR_MS / 2],
  ["9".repeat(400), HOUR_MS],
  ["0", 4_000],
  ["soon", 4_000],
  [new Date(0).toUTCString(), 4_000],
])("Retry-After, case %#", (text, ms) => {
  const delay = retryAfter(1, refusal(503, { "retry-after": text })).delayMs;
  expect(delay / ms).toBeGreaterThan(0.9);
  expect(delay / ms).toBeLessThanOrEqual(1.25);
});

test.each([429, 502, 504])("a %i pauses all events, and gives none up", (status) => {
  const pauses = [1, 2, 82, 5000].map((failures) => retryAfter(failures, refusal(status)).pauseMs);
  expect(pauses).toEqual([4_000, 8_000, 60_000, 60_000]);
  expect(retryAfter(1, refusal(status, { "retry-after": "600" })).pauseMs).toBe(600_000);
});

test("a 410 stops all events, and any other status pauses none", () => {
  expect(retryAfter(82, refusal(410))).toEqual({ delayMs: 0, pauseMs: Infinity });
  expect(retryAfter(1, refusal(500)).pauseMs).toBe(0);
});

test("with two secrets, a receiver may hold either, and no other", () => {
  const [next, other] = ["the next key, of 24 bytes or more", "another key"].map(secretFrom);
  const secrets = settingsWith(URL, ` ${next}, ${SECRET}\r\n`).QUEENSIDE_WEBHOOK_SECRET;
  const event = { id: "1", problem: "8", kind: "ONE", status: "FAILED", error: "Ünicode ♛" };
  const { body, headers } = signedMessage(event, secrets);
  for (const secret of [next, SECRET]) {
    expect(new Webhook(secret).verify(body, headers).data.error).toBe(event.error);
  }
  expect(() => new Webhook(other).verify(body, headers)).toThrow("No matching signature");
});

test.each([
  [URL, "", /^QUEENSIDE_WEBHOOK_URL needs QUEENSIDE_WEBHOOK_SECRET.*openssl/],
  [URL, "hidden password", /^QUEENSIDE_WEBHOOK_SECRET must be whsec_ and then base64.*openssl/],
  [URL, "whsec_", /must be whsec_/],
  [URL, `${SECRET},${secretFrom("k".repeat(23))}`, /must hold 24 bytes or more.*openssl/],
  [URL, ",", /must be whsec_/],
  ["example.com/hook?token=hidden", SECRET, /^QUEENSIDE_WEBHOOK_URL must be an address/],
  ["https://user:hidden%@example.com/", SECRET, /^QUEENSIDE_WEBHOOK_URL .*%25/],
])("the address %j with the secret %j is refused, and neither is shown", (url, secret, message) => {
  expect(() => settingsWith(url, secret)).toThrow(message);
  expect(() => settingsWith(url, secret)).not.toThrow("hidden");
});

test.each([
  [URL, SECRET, []],
  [URL, SECRET.replace("whsec_", ""), []],
  ["", SECRET, [expect.stringContaining("QUEENSIDE_WEBHOOK_URL is not set")]],
])("the warnings about the address %j with the secret %j", (url, secret, warnings) => {
  expect(warningsAbout(settingsWith(url, secret), {})).toEqual(warnings);
});
