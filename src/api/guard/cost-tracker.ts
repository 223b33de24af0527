import { setImmediate as nextTurn } from "node:timers/promises";
import { type GraphQLResolveInfo, type GraphQLSchema, OperationTypeNode } from "graphql";
import { type Claimant, FairShare, type Release } from "../../fair-share/fair-share.js";
import { overLimit, QueensideError } from "../../queens/errors.js";
import type { Problem } from "../../queens/problem.js";
import { withCommas } from "../../queens/wording.js";
import { costBySize, type OperationCost } from "./cost.js";
import { COST_PER_REQUEST, LIMITS } from "./limits.js";

/** Making this many values keeps the event loop busy for tens of milliseconds. */
const LARGE_REPLY = 50_000;

const maxWaitMs = 1000 * LIMITS.querySeconds;

/** The memory that a process's replies share, counted in values. */
export function createReplyRoom(): FairShare {
  const name = "your earlier replies to be sent";
  return new FairShare({ name, capacity: LIMITS.valuesInFlight, canOverdraw: true, maxWaitMs });
}

/** What one operation has used, as it runs. A subscription starts afresh with each event. */
export class CostTracker {
  #startedAt = performance.now();
  #limit: number = LIMITS.cost;
  #known: OperationCost = { cost: 0, values: 0 };
  #spent = 0;
  #unpaid = 0;
  #lastResolver: Promise<unknown> = Promise.resolve();
  #nestedReads?: FairShare;
  #release?: Release;

  constructor(
    private readonly countRequests: (requests: number) => Promise<void>,
    private readonly replyRoom: FairShare,
    private readonly claimant: Claimant,
  ) {}

  get elapsedSeconds(): number {
    return (performance.now() - this.#startedAt) / 1000;
  }

  /** Pays the cost that is known before the operation runs, or refuses it. */
  async admit(type: OperationTypeNode, known: OperationCost): Promise<void> {
    if (type === OperationTypeNode.SUBSCRIPTION) this.#limit = LIMITS.subscriptionCost;
    this.#known = known;
    await this.#spend(known.cost);
    // The others may wait long before they have a reply to make, so they take their room then.
    if (type !== OperationTypeNode.QUERY || known.values <= LIMITS.smallReply) return;
    await this.takeRoom();
    this.#startedAt = performance.now();
  }

  /** Pays that cost again for a subscription's next event, or refuses the event. */
  async start(): Promise<void> {
    this.#spent = 0;
    await this.#spend(this.#known.cost);
    await this.takeRoom(Infinity);
  }

  /** Waits for room in memory for the reply, and holds it until `finish` or the connection's end. */
  async takeRoom(waitMs?: number): Promise<void> {
    const { values } = this.#known;
    if (this.#release || values <= LIMITS.smallReply) return;
    const { key, signal } = this.claimant;
    const atOnce = this.replyRoom.tryTake(key, values);
    this.#release = atOnce ?? (await this.replyRoom.take(this.claimant, values, waitMs));
    if (signal?.aborted) this.finish();
    else signal?.addEventListener("abort", this.finish);
    // Replies that need no input would otherwise follow each other with no turn for anyone else.
    if (!atOnce) await nextTurn();
  }

  /** The reply, or the event, has been sent. */
  readonly finish = (): void => {
    if (!this.#release) return;
    this.claimant.signal?.removeEventListener("abort", this.finish);
    this.#release();
    this.#release = undefined;
  };

  /** For a read that each item of a list makes, so that one list cannot take every connection. */
  readNested<Result>(read: () => Promise<Result>): Promise<Result> {
    const name = "the pages of its other jobs";
    this.#nestedReads ??= new FairShare({ name, capacity: LIMITS.nestedReads, maxWaitMs });
    return this.#nestedReads.run(this.claimant, read);
  }

  /**
   * Pays for what only the data could show. If this passes the rate limit, the current request still
   * finishes, and the next is refused.
   */
  charge(cost: number): void {
    this.#spend(cost).catch(() => {});
  }

  /** Pays for the field being resolved, now that its problem is known. */
  chargeBySize(info: GraphQLResolveInfo, problem: Problem): void {
    this.charge(costBySize(info, problem));
  }

  enqueue<Result>(resolve: () => Result | Promise<Result>): Promise<Result> {
    // A large reply is made a field at a time, and other requests are served in between.
    const isLarge = this.#known.values > LARGE_REPLY;
    const turn = isLarge ? this.#lastResolver.then(() => nextTurn()) : this.#lastResolver;
    const result = turn.then(() => {
      if (this.elapsedSeconds <= LIMITS.querySeconds) return resolve();
      throw new QueensideError(
        "TIMED_OUT",
        `The query passed the limit of ${LIMITS.querySeconds} s.`,
      );
    });
    this.#lastResolver = result.catch(() => {});
    return result;
  }

  /** Throws at once if the cost is past the limit; rejects if the caller is past the rate. */
  #spend(cost: number): Promise<void> {
    this.#spent += cost;
    if (this.#spent > this.#limit) {
      throw overLimit(
        `The operation costs ${withCommas(BigInt(this.#spent))}, and the limit is ` +
          `${withCommas(this.#limit)}. Ask for fewer boards or fields.`,
      );
    }
    const requests = Math.floor((this.#unpaid + cost) / COST_PER_REQUEST);
    this.#unpaid = (this.#unpaid + cost) % COST_PER_REQUEST;
    return this.countRequests(requests);
  }
}

/**
 * Runs a query's top fields one by one, so that its aliases cannot take every thread at once. A
 * mutation's fields do so anyway, and wait for room once their work is done.
 */
export function resolveSerially(schema: GraphQLSchema): GraphQLSchema {
  for (const field of Object.values(schema.getQueryType()?.getFields() ?? {})) {
    const { resolve } = field;
    field.resolve = (root, args, context: { costTracker: CostTracker }, info) =>
      context.costTracker.enqueue(() => resolve?.(root, args, context, info));
  }
  for (const field of Object.values(schema.getMutationType()?.getFields() ?? {})) {
    const { resolve } = field;
    field.resolve = async (root, args, context: { costTracker: CostTracker }, info) => {
      const payload = await resolve?.(root, args, context, info);
      await context.costTracker.takeRoom(Infinity);
      return payload;
    };
  }
  return schema;
}
