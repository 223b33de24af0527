/** Runs one read at a time: soon after each hint of a change, and now and then without one. */
export class Poller {
  #dueAt = Infinity;
  #isReading = false;
  #timer?: NodeJS.Timeout;

  /** `read` reports its own failures, and asks for the read after it. */
  constructor(private readonly read: () => Promise<void>) {}

  /** Asks for a read that starts after this call, at `time` by `performance.now()` or sooner. */
  readBy(time: number): void {
    if (time >= this.#dueAt) return;
    this.#dueAt = time;
    this.#schedule();
  }

  stop(): void {
    this.#dueAt = Infinity;
    clearTimeout(this.#timer);
  }

  #schedule(): void {
    if (this.#isReading || this.#dueAt === Infinity) return;
    clearTimeout(this.#timer);
    const delay = this.#dueAt - performance.now();
    // A timer can fire a little early, so it looks at the clock again.
    if (delay > 0) this.#timer = setTimeout(() => this.#schedule(), delay);
    else void this.#readOnce();
  }

  async #readOnce(): Promise<void> {
    this.#dueAt = Infinity;
    this.#isReading = true;
    await this.read();
    this.#isReading = false;
    this.#schedule();
  }
}

export interface Listener<State> {
  onState(state: State): void;
  /** A read that fails reaches only those who have had no state yet. */
  onFailure(error: Error): void;
}

/** How a read that has started tells an audience of its result. */
export interface Delivery<State> {
  /** `version` differs whenever the state does. */
  send(state: State, version: unknown): void;
  fail(error: Error): void;
}

/** Those who listen to one thing. Each hears it once on joining, and then after a change or an outage. */
export class Audience<State> {
  readonly #members = new Set<Listener<State>>();
  /** They wait for a read that starts after they came, so that their first state is not stale. */
  readonly #joining = new Set<Listener<State>>();
  #version: unknown;

  get isEmpty(): boolean {
    return this.#members.size + this.#joining.size === 0;
  }

  get version(): unknown {
    return this.#version;
  }

  add(listener: Listener<State>): void {
    this.#joining.add(listener);
  }

  remove(listener: Listener<State>): void {
    this.#joining.delete(listener);
    this.#members.delete(listener);
  }

  /** Call it just before the read. */
  expect(): Delivery<State> {
    const newcomers = [...this.#joining];
    const admitted = (): Listener<State>[] =>
      newcomers.filter((listener) => this.#joining.delete(listener));
    return {
      send: (state, version) => {
        const listeners = version === this.#version ? [] : [...this.#members];
        this.#version = version;
        for (const listener of admitted()) {
          this.#members.add(listener);
          listeners.push(listener);
        }
        for (const listener of listeners) listener.onState(state);
      },
      fail: (error) => {
        // The outage may have spoilt the last event too, whose fields are read as it is sent.
        this.#version = undefined;
        for (const listener of admitted()) listener.onFailure(error);
      },
    };
  }
}
