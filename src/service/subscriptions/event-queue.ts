/**
 * Events on their way to one reader, who gets the latest few and never a backlog. It is not a
 * generator, because a generator hears of its reader's leaving only at the next event.
 */
export class EventQueue<Event> implements AsyncIterableIterator<Event> {
  #events: Event[] = [];
  #isClosed = false;
  #wake?: () => void;

  constructor(
    private readonly capacity: number,
    private readonly onClose: () => void,
  ) {}

  /** The events that wait to be read. */
  get size(): number {
    return this.#events.length;
  }

  put(event: Event): void {
    if (this.#isClosed) return;
    if (this.#events.push(event) > this.capacity) this.#events.shift();
    this.#wake?.();
  }

  /** Takes no more events. Those inside can still be read. */
  close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.onClose();
    this.#wake?.();
  }

  async next(): Promise<IteratorResult<Event, undefined>> {
    while (this.#events.length === 0 && !this.#isClosed) {
      await new Promise<void>((resolve) => (this.#wake = resolve));
    }
    if (this.#events.length === 0) return { done: true, value: undefined };
    return { done: false, value: this.#events.shift() as Event };
  }

  return(): Promise<IteratorResult<Event, undefined>> {
    this.#events = [];
    this.close();
    return Promise.resolve({ done: true, value: undefined });
  }

  [Symbol.asyncIterator](): this {
    return this;
  }
}
