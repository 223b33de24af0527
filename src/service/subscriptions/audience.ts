import { EventQueue } from "./event-queue.js";

export interface Reading<State> {
  /** If a subscriber's first state is an error, its stream fails to open. */
  state: State;
  /** Differs whenever the state does. */
  version: unknown;
  /** Ends the streams. */
  isFinal?: boolean;
}

export interface Following<State> {
  stream: EventQueue<State>;
  /** Resolves after the first read, or once the stream is closed. Rejects if that read fails. */
  opened: Promise<EventQueue<State>>;
}

interface Subscriber<State> {
  isWanted: (state: State) => boolean;
  open: (stream: EventQueue<State>) => void;
  refuse: (error: unknown) => void;
  hasHeard?: boolean;
}

/** Those who follow one thing. Each hears it once on joining, and then after a change or an outage. */
export class Audience<State> {
  readonly subscribers = new Map<EventQueue<State>, Subscriber<State>>();
  version: unknown;

  join(isWanted: (state: State) => boolean, onClose: () => void): Following<State> {
    const stream: EventQueue<State> = new EventQueue(1, () => {
      // Whoever still waits for the first read gets a stream that has ended.
      this.subscribers.get(stream)?.open(stream);
      this.subscribers.delete(stream);
      onClose();
    });
    const opened = new Promise<EventQueue<State>>((open, refuse) => {
      this.subscribers.set(stream, { isWanted, open, refuse });
    });
    return { stream, opened };
  }

  /** Call it as the read starts. Whoever joins later waits for the next, so that no first state is stale. */
  async deliver(read: Promise<Reading<State>>): Promise<void> {
    const present = [...this.subscribers];
    try {
      const { state, version, isFinal } = await read;
      const hasChanged = version !== this.version;
      this.version = version;
      for (const [stream, subscriber] of present) {
        if (subscriber.hasHeard && !hasChanged) continue;
        subscriber.hasHeard = true;
        if (state instanceof Error) subscriber.refuse(state);
        else subscriber.open(stream);
        if (subscriber.isWanted(state)) stream.put(state);
        if (isFinal) stream.close();
      }
    } catch (error) {
      // The outage may have spoilt the last event too, whose fields are read as it is sent.
      this.version = undefined;
      for (const [stream, { hasHeard, refuse }] of present) {
        if (hasHeard) continue;
        refuse(error);
        stream.close();
      }
    }
  }
}
