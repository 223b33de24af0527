import { type Ticket, type TicketQueue, ticketId } from "../queue/tickets.js";
import type { Database } from "../store/database.js";
import { dueShards } from "../store/due-shards.js";
import { type Fleet, liveFleet } from "../store/workers.js";
import { Loop } from "../threads/loop.js";

export interface DispatcherDeps {
  database: Database;
  queue: TicketQueue;
  /** How many of a job's shards are queued or running at once. If unset, it follows the fleet. */
  window?: number;
  onError: (error: unknown) => void;
}

const SWEEP_MS = 1_000;
/** With workers, a ticket waits for a few shards' time. */
const UNTAKEN_MS = 15_000;
/** Enough for a few small workers, from the moment that they arrive. */
const MIN_WINDOW = 8;

/** Twice what the workers hold, which is about one ticket more than each has threads. */
const windowFor = ({ workers, threads }: Fleet): number =>
  Math.max(MIN_WINDOW, 2 * (threads + workers));

/**
 * Keeps enough tickets in the queue to feed the live workers. Each sweep forgets what has been
 * sent, and so mends whatever a crash or a flush has lost.
 */
export class Dispatcher {
  readonly #loop: Loop;
  /** The ids of the tickets that this process has sent since its last sweep. */
  readonly #sent = new Set<string>();
  /** For each ticket that every sweep has found due, since when. */
  #dueSince = new Map<string, number>();
  readonly #newJobIds: string[] = [];
  #fleetWindow = MIN_WINDOW;
  #sweepAt = performance.now() + SWEEP_MS;

  constructor(private readonly deps: DispatcherDeps) {
    this.#loop = new Loop(() => this.#pass(), { onError: deps.onError });
    this.#loop.runBy(this.#sweepAt);
  }

  /** For a job that has become live. Returns at once: a queue that is down delays no caller. */
  dispatch(jobId: string): void {
    this.#newJobIds.push(jobId);
    this.refill();
  }

  /** For when a ticket has left the queue. */
  refill(): void {
    this.#loop.wake();
  }

  sweep(): void {
    this.#sweepAt = 0;
    this.#loop.wake();
  }

  stop(): Promise<void> {
    return this.#loop.stop();
  }

  async #pass(): Promise<void> {
    const { database, queue } = this.deps;
    const newJobIds = this.#newJobIds.splice(0);
    const isSweep = performance.now() >= this.#sweepAt;
    if (isSweep) this.#sweepAt = performance.now() + SWEEP_MS;
    this.#loop.runBy(this.#sweepAt);
    if (isSweep) {
      this.#sent.clear();
      this.#fleetWindow = windowFor(await liveFleet(database));
    }
    const window = this.deps.window ?? this.#fleetWindow;
    const limit = Math.max(window, this.#fleetWindow, newJobIds.length);
    const due = await dueShards(database, { limit, window, newJobIds });
    if (isSweep) await queue.remove(this.#untaken(due));
    // A job that is resumed has the same tickets as before it stopped.
    const unsent = due.filter(
      (shard) => newJobIds.includes(shard.jobId) || !this.#sent.has(ticketId(shard)),
    );
    await queue.add(unsent);
    for (const shard of unsent) this.#sent.add(ticketId(shard));
  }

  /**
   * Redis can evict the list that a ticket waits in, and keep the ticket. Nobody can take it then,
   * and it swallows each new one with its id, so it must go before it is sent afresh.
   */
  #untaken(due: Ticket[]): Ticket[] {
    const now = performance.now();
    const since = (ticket: Ticket): number => this.#dueSince.get(ticketId(ticket)) ?? now;
    const untaken = due.filter((ticket) => now - since(ticket) > UNTAKEN_MS);
    const waiting = due.filter((ticket) => now - since(ticket) <= UNTAKEN_MS);
    this.#dueSince = new Map(waiting.map((ticket) => [ticketId(ticket), since(ticket)]));
    return untaken;
  }
}
