// A ticket asks some worker to run one shard. It holds nothing that Postgres does not, so any
// ticket can be lost, or delivered twice, without harm.

import pTimeout from "p-timeout";
import type { Producer, QueueBackend } from "./backend.js";

export interface Ticket {
  jobId: string;
  start: Uint8Array;
}

type NewTicket = Ticket & { opensJob: boolean; isWholeJob: boolean };

/** The queue holds one ticket with each id. */
export const ticketId = ({ jobId, start }: Ticket): string =>
  `${jobId}-${Buffer.from(start).toString("hex")}`;

/** A small job passes everything, and any job's first ticket passes the later ones of others. */
function priorityOf({ isWholeJob, opensJob }: NewTicket): number {
  if (isWholeJob) return 0;
  return opensJob ? 1 : 2;
}

/** A dead worker's tickets keep their places until their locks run out, so locks are short. */
export const CONSUMER_OPTIONS = {
  lockDuration: 5_000,
  stalledInterval: 2_000,
  runRetryDelay: 1_000,
  drainDelay: 2,
};

const ANSWER_TIMEOUT_MS = 10_000;
const DRAIN_TIMEOUT_MS = 5_000;

export class TicketQueue {
  #producer?: Producer;
  #isRefusing = false;

  constructor(
    private readonly backend: QueueBackend,
    private readonly onError: (error: Error) => void,
  ) {}

  /** Adds each ticket that is not in the queue already. */
  async add(tickets: NewTicket[]): Promise<void> {
    if (tickets.length > 0) {
      await this.#send(tickets).catch((error: unknown) => {
        this.#isRefusing = true;
        throw error;
      });
    }
    this.#isRefusing = false;
  }

  /** Removes those of the tickets that no worker holds. */
  async remove(tickets: Ticket[]): Promise<void> {
    if (tickets.length === 0) return;
    await this.#withProducer((producer) =>
      Promise.all(tickets.map((ticket) => producer.remove(ticketId(ticket)))),
    );
  }

  /** Rejects while the queue is out of reach, or refuses tickets, as it does when it is full. */
  async ping(): Promise<void> {
    await this.backend.ping();
    if (this.#isRefusing) throw new Error("The queue takes no tickets.");
  }

  /** Runs tickets until the returned function is called, which lets those in hand finish. */
  async consume(
    concurrency: number,
    run: (ticket: Ticket, waitedMs: number) => Promise<void>,
  ): Promise<() => Promise<void>> {
    const consumer = await this.backend.createConsumer(
      ({ data, timestamp }) =>
        run({ jobId: data.jobId, start: Buffer.from(data.start, "hex") }, Date.now() - timestamp),
      { ...CONSUMER_OPTIONS, concurrency },
    );
    consumer.on("error", this.onError);
    return () => pTimeout(consumer.close(), { milliseconds: DRAIN_TIMEOUT_MS, message: false });
  }

  async close(): Promise<void> {
    const producer = this.#producer;
    this.#producer = undefined;
    if (producer) await pTimeout(producer.close(), { milliseconds: 1_000, message: false });
  }

  async #send(tickets: NewTicket[]): Promise<void> {
    const jobs = tickets.map((ticket) => {
      const data = { jobId: ticket.jobId, start: Buffer.from(ticket.start).toString("hex") };
      const opts = {
        jobId: ticketId(ticket),
        priority: priorityOf(ticket),
        // A kept ticket would swallow the next one with its id.
        removeOnComplete: true,
        removeOnFail: true,
      };
      return { name: "shard", data, opts };
    });
    await this.#withProducer((producer) => producer.addBulk(jobs));
  }

  async #withProducer(work: (producer: Producer) => Promise<unknown>): Promise<void> {
    const producer = this.#producer ?? (await this.#connect());
    try {
      const limit = { milliseconds: ANSWER_TIMEOUT_MS, message: "The queue did not answer." };
      await pTimeout(work(producer), limit);
    } catch (error) {
      // A producer whose first connection failed stays broken, so start afresh next time.
      this.close().catch(this.onError);
      throw error;
    }
  }

  async #connect(): Promise<Producer> {
    await this.backend.ping();
    this.#producer = this.backend.createProducer();
    this.#producer.on("error", this.onError);
    return this.#producer;
  }
}
