// Hands out something that callers share, such as threads or memory, so that none can keep it from
// the others. While there is room, anyone takes what it likes. After that callers wait, each in a
// queue of its own, and the one that holds least goes next. A fixed quota for each caller would be
// simpler, but would leave most of the server idle for a lone one.

import { QueensideError } from "../../engine/queens/errors.js";
import { withCommas } from "../../engine/queens/wording.js";
import type { Caller } from "./caller.js";

export interface FairShareOptions {
  /** For messages, after "waiting for": "a thread". */
  name: string;
  capacity: number;
  /** A caller within its share never waits, even if others have taken the whole capacity. */
  canOverdraw?: boolean;
  /** What no overdraft may pass. Left out: no limit. */
  ceiling?: number;
  /** Left out: no limit. */
  maxWaitMs?: number;
}

/** Gives back what was taken. Only the first call counts. */
export type Release = () => void;

/** For all callers together. It is above a minute's requests at the default rate. */
export const MAX_WAITING = 5_000;

interface Usage {
  capacity: number;
  /** The callers that hold some or want some, this one included. */
  callers: number;
  /** By this caller. */
  held: number;
}

/** The rule of every share: a caller is owed one request, or an equal part if that is more. */
export function isWithinShare({ capacity, callers, held }: Usage, amount = 1): boolean {
  return held === 0 || held + amount <= capacity / callers;
}

interface Waiter {
  amount: number;
  admit(release: Release): void;
}

interface Account {
  key: string;
  held: number;
  waiters: Waiter[];
}

export class FairShare {
  /** Only of callers that hold or wait. */
  readonly #accounts = new Map<string, Account>();
  /** The accounts that wait, the one served longest ago first. */
  readonly #turns = new Set<Account>();
  #used = 0;
  #waiting = 0;

  constructor(private readonly options: FairShareOptions) {}

  heldBy(key: string): number {
    return this.#accounts.get(key)?.held ?? 0;
  }

  /** Null if the caller would have to wait. */
  tryTake(key: string, amount = 1): Release | null {
    const account = this.#accountOf(key);
    if (account.waiters.length === 0 && this.#hasRoom(account, amount)) {
      return this.#grant(account, amount);
    }
    this.#tidy(account);
    return null;
  }

  /** Takes one unit whether or not there is room. */
  overdraw(key: string): Release {
    return this.#grant(this.#accountOf(key), 1);
  }

  /** Waits for the caller's turn. Rejects if the queue is full, the wait too long, or it leaves. */
  async take(caller: Caller, amount = 1, maxWaitMs?: number): Promise<Release> {
    return this.tryTake(caller.key, amount) ?? this.#wait(caller, amount, maxWaitMs);
  }

  /** Holds one unit while `work` runs. */
  async run<Result>(
    caller: Caller,
    work: () => Promise<Result>,
    maxWaitMs?: number,
  ): Promise<Result> {
    const release = this.tryTake(caller.key) ?? (await this.#wait(caller, 1, maxWaitMs));
    try {
      return await work();
    } finally {
      release();
    }
  }

  #wait(
    { key, signal, budget }: Caller,
    amount: number,
    maxWaitMs = this.options.maxWaitMs ?? Infinity,
  ): Promise<Release> {
    const { name } = this.options;
    if (signal?.aborted) throw new CallerLeft();
    const account = this.#accountOf(key);
    const queue = {
      capacity: MAX_WAITING,
      callers: this.#turns.size,
      held: account.waiters.length,
    };
    if (this.#waiting >= MAX_WAITING && budget.isPublic && !isWithinShare(queue)) {
      throw tooManyWaiting(name, queue.held);
    }
    return new Promise((resolve, reject) => {
      const leaveQueue = (): void => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", onAbort);
        account.waiters.splice(account.waiters.indexOf(waiter), 1);
        this.#waiting--;
        this.#tidy(account);
      };
      const giveUp = (error: Error): void => {
        leaveQueue();
        reject(error);
        // A smaller request behind this one may fit.
        this.#serve();
      };
      const waiter: Waiter = { amount, admit: (release) => (leaveQueue(), resolve(release)) };
      const onAbort = (): void => giveUp(new CallerLeft());
      const onTimeout = (): void => giveUp(tooLate(name, maxWaitMs));
      const timer = maxWaitMs < Infinity ? setTimeout(onTimeout, maxWaitMs) : undefined;
      signal?.addEventListener("abort", onAbort);
      account.waiters.push(waiter);
      this.#waiting++;
      this.#turns.add(account);
    });
  }

  #hasRoom({ held }: Account, amount: number): boolean {
    const { capacity, canOverdraw = false, ceiling = Infinity } = this.options;
    if (this.#used + amount <= capacity) return true;
    if (this.#used + amount > ceiling) return false;
    return canOverdraw && isWithinShare({ capacity, callers: this.#accounts.size, held }, amount);
  }

  #grant(account: Account, amount: number): Release {
    let isHeld = true;
    account.held += amount;
    this.#used += amount;
    return () => {
      if (!isHeld) return;
      isHeld = false;
      account.held -= amount;
      this.#used -= amount;
      this.#tidy(account);
      this.#serve();
    };
  }

  #serve(): void {
    for (let account = this.#next(); account; account = this.#next()) {
      const [waiter] = account.waiters;
      this.#turns.delete(account);
      this.#turns.add(account);
      waiter.admit(this.#grant(account, waiter.amount));
    }
  }

  /** Of the callers whose first request has room, the one that holds least. */
  #next(): Account | undefined {
    let next: Account | undefined;
    for (const account of this.#turns) {
      const holdsLess = !next || account.held < next.held;
      if (holdsLess && this.#hasRoom(account, account.waiters[0].amount)) next = account;
      if (next?.held === 0) break;
    }
    return next;
  }

  #accountOf(key: string): Account {
    let account = this.#accounts.get(key);
    if (!account) this.#accounts.set(key, (account = { key, held: 0, waiters: [] }));
    return account;
  }

  #tidy(account: Account): void {
    if (account.waiters.length > 0) return;
    this.#turns.delete(account);
    if (account.held === 0) this.#accounts.delete(account.key);
  }
}

const ADVICE = "Send fewer requests at once, and try again.";

function tooManyWaiting(name: string, own: number): QueensideError {
  const limit = `The limit of ${withCommas(MAX_WAITING)} requests waiting for ${name} is reached`;
  const message = `${limit}, and ${withCommas(own)} of them are yours. ${ADVICE}`;
  return new QueensideError("LIMIT_EXCEEDED", message);
}

function tooLate(name: string, maxWaitMs: number): QueensideError {
  const message = `The request passed the limit of ${maxWaitMs / 1000} s waiting for ${name}.`;
  return new QueensideError("TIMED_OUT", `${message} ${ADVICE}`);
}

/** Nobody reads this error, and it is no sign of trouble. */
export class CallerLeft extends QueensideError {
  constructor() {
    super("UNAVAILABLE", "The connection closed before the request's turn came.");
  }
}
