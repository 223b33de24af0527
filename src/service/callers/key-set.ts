// The public keys of the app's sign-in. jose's own remote key set is not used: it repeats a failed
// fetch for every request, and drops its keys when it cannot renew them.

import { errors, type JWTVerifyGetKey } from "jose";
import { QueensideError } from "../../engine/queens/errors.js";
import { fetchKeys, KeysUnavailable } from "./fetch-keys.js";

const FRESH_MS = 10 * 60_000;
/** While the keys cannot be renewed, they serve until they are this old. */
const USABLE_MS = 24 * 3_600_000;
/** The least time between fetches. It doubles with each failure in a row. */
const PAUSE_MS = 1_000;
const MAX_PAUSE_MS = 60_000;
const MAX_RETRY_AFTER_MS = 3_600_000;

export class KeySet {
  #keys?: JWTVerifyGetKey;
  #fetchedAt = -Infinity;
  #nextFetchAt = 0;
  #fetching?: Promise<void>;
  /** Those since the last success. */
  #failures = 0;
  #isMistaken = false;

  constructor(
    private readonly url: string,
    private readonly onError: (error: unknown) => void,
  ) {}

  readonly getKey: JWTVerifyGetKey = async (header, token) => {
    if (this.#age > FRESH_MS) {
      const renewal = this.#renew();
      // Nobody waits for a provider that is known to be down, while the old keys serve.
      if (this.#failures === 0 || this.#age > USABLE_MS) await renewal;
    }
    if (!this.#keys || this.#age > USABLE_MS) throw this.#outage();
    try {
      return await this.#keys(header, token);
    } catch (error) {
      if (!(error instanceof errors.JWKSNoMatchingKey)) throw error;
      // The key may be a new one.
      await this.#renew();
      if (this.#failures > 0) throw this.#outage();
      return this.#keys(header, token);
    }
  };

  get #age(): number {
    return Date.now() - this.#fetchedAt;
  }

  /** Does nothing if it is too soon, and never rejects. */
  async #renew(): Promise<void> {
    if (Date.now() < this.#nextFetchAt) return;
    await (this.#fetching ??= this.#fetch().finally(() => (this.#fetching = undefined)));
  }

  async #fetch(): Promise<void> {
    try {
      this.#keys = await fetchKeys(this.url);
      this.#fetchedAt = Date.now();
      this.#failures = 0;
      this.#nextFetchAt = Date.now() + PAUSE_MS;
    } catch (error) {
      const advice = error instanceof KeysUnavailable ? error.advice : {};
      const backOff = Math.min(PAUSE_MS * 2 ** this.#failures++, MAX_PAUSE_MS);
      const asked = Math.min(advice.retryAfterMs ?? 0, MAX_RETRY_AFTER_MS);
      this.#nextFetchAt = Date.now() + Math.max(backOff, asked);
      this.#isMistaken = advice.isMistake ?? false;
      this.onError(error);
    }
  }

  /** Not a refusal of the token: a client must not throw a good one away for this. */
  #outage(): QueensideError {
    const retrySeconds = Math.max(Math.ceil((this.#nextFetchAt - Date.now()) / 1000), 1);
    const message = this.#isMistaken
      ? "The server's QUEENSIDE_JWKS_URL leads to no key set, so it cannot verify tokens. Its log says what to change."
      : `The keys that verify tokens cannot be fetched. Try again in ${retrySeconds} s.`;
    return new QueensideError("UNAVAILABLE", message, undefined, { retrySeconds });
  }
}
