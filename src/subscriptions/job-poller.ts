import type { Job } from "../store/job.js";

/** Hears the job, or null once it is gone. A read that fails reaches only those who are joining. */
export interface Listener {
  onState(job: Job | null): void;
  onFailure(error: Error): void;
}

/** Just under ten reads a second. */
const MIN_GAP_MS = 110;
/** Covers a lost notification. */
const MAX_GAP_MS = 2_000;

/** Reads one job for all who listen to it, however many they are. */
export class JobPoller {
  readonly #members = new Set<Listener>();
  /** They wait for a read that starts after they came, so that their first state is not stale. */
  readonly #joining = new Set<Listener>();
  #revision = -1;
  #lastReadAt = -Infinity;
  #isReading = false;
  /** How long after the last read the next is due. */
  #gapMs = MAX_GAP_MS;
  #timer?: NodeJS.Timeout;

  constructor(
    private readonly read: () => Promise<Job | null>,
    private readonly onEmpty: () => void,
  ) {}

  add(listener: Listener): void {
    this.#joining.add(listener);
    this.refresh();
  }

  remove(listener: Listener): void {
    this.#joining.delete(listener);
    this.#members.delete(listener);
    if (!this.#isEmpty) return;
    clearTimeout(this.#timer);
    this.onEmpty();
  }

  refresh(isUrgent = false): void {
    this.#gapMs = Math.min(this.#gapMs, isUrgent ? 0 : MIN_GAP_MS);
    this.#schedule();
  }

  get #isEmpty(): boolean {
    return this.#members.size + this.#joining.size === 0;
  }

  #schedule(): void {
    if (this.#isReading || this.#isEmpty) return;
    clearTimeout(this.#timer);
    const delay = this.#lastReadAt + this.#gapMs - performance.now();
    if (delay > 0) this.#timer = setTimeout(() => void this.#readOnce(), delay);
    else void this.#readOnce();
  }

  async #readOnce(): Promise<void> {
    const newcomers = [...this.#joining];
    const admitted = (): Listener[] => newcomers.filter((listener) => this.#joining.has(listener));
    this.#isReading = true;
    this.#gapMs = MAX_GAP_MS;
    try {
      const job = await this.read();
      const audience = job?.revision === this.#revision ? [] : [...this.#members];
      this.#revision = job?.revision ?? -1;
      for (const listener of admitted()) {
        this.#joining.delete(listener);
        this.#members.add(listener);
        audience.push(listener);
      }
      for (const listener of audience) listener.onState(job);
    } catch (error) {
      for (const listener of admitted()) listener.onFailure(error as Error);
    }
    this.#isReading = false;
    this.#lastReadAt = performance.now();
    this.#schedule();
  }
}
