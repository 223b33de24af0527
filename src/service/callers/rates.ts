// How often a public caller may ask, and how many connections it may keep open.

import { setTimeout as sleep } from "node:timers/promises";
import { overLimit, QueensideError } from "../../engine/queens/errors.js";
import { withCommas } from "../../engine/queens/wording.js";
import type { Caller } from "./caller.js";
import type { CallerCounter } from "./counter.js";

/** A large or costly operation counts as several requests. */
export const BYTES_PER_REQUEST = 16 * 1024;
export const COST_PER_REQUEST = 10_000;
const REQUESTS_PER_WORK_SECOND = 10;

export class RateLimitError extends QueensideError {
  constructor(
    limit: number,
    override readonly retrySeconds: number,
  ) {
    const rule = `The limit is ${withCommas(limit)} requests a minute, and a large one counts as several`;
    super("RATE_LIMITED", `${rule}. Try again in ${retrySeconds} s.`);
  }
}

export interface RateRules {
  requestsPerMinute: number;
  connectionsPerCaller: number;
}

export class Rates {
  constructor(
    private readonly rules: RateRules,
    private readonly counter: CallerCounter,
  ) {}

  /** Counts requests, and rejects if the caller is past its rate. */
  async count(caller: Caller, requests: number): Promise<void> {
    const seconds = await this.#spend(caller, requests);
    if (seconds > 0) throw new RateLimitError(this.rules.requestsPerMinute, seconds);
  }

  /** For work that is already done: if this passes the rate, the caller's next request is refused. */
  charge(caller: Caller, requests: number): void {
    this.count(caller, requests).catch(() => {});
  }

  /** The same for nominal seconds of a caller's allowance. */
  chargeWork(caller: Caller, seconds: number): void {
    this.charge(caller, Math.round(REQUESTS_PER_WORK_SECOND * seconds));
  }

  /** For what nothing would send again: waits until the rate allows it, or the caller leaves. */
  async wait(caller: Caller, requests: number): Promise<void> {
    for (let seconds; (seconds = await this.#spend(caller, requests)) > 0;) {
      await sleep(1000 * seconds, null, { signal: caller.signal });
    }
  }

  /** Counts an open connection, or refuses it. Returns the function that ends it. */
  async connect({ key, budget }: Caller): Promise<() => void> {
    if (!budget.isPublic) return () => {};
    const { count, release } = await this.counter.connect(key);
    if (count <= this.rules.connectionsPerCaller) return release;
    release();
    throw overLimit(`The limit of ${this.rules.connectionsPerCaller} open connections is reached.`);
  }

  #spend({ key, budget }: Caller, requests: number): number | Promise<number> {
    if (!budget.isPublic || requests === 0) return 0;
    // However large a request is, waiting must be a way to get it through.
    return this.counter.spend(key, Math.min(requests, this.rules.requestsPerMinute));
  }
}
