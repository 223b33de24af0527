import { setImmediate as nextTurn } from "node:timers/promises";
import { type GraphQLResolveInfo, type GraphQLSchema, OperationTypeNode } from "graphql";
import type { Caller } from "../service/callers/caller.js";
import { FairShare, type Release } from "../service/callers/fair-share.js";
import { COST_PER_REQUEST } from "../service/callers/rates.js";
import { type ErrorCode, overLimit, QueensideError } from "../engine/queens/errors.js";
import type { Problem } from "../engine/queens/problem.js";
import { withCommas } from "../engine/queens/wording.js";
import type { CachePolicy } from "./cache-hints.js";
import type { Connection } from "./connection.js";
import type { RawJson } from "./fast-path/raw-json.js";
import { costBySize, type OperationCost } from "./guard/cost.js";
import { LIMITS } from "./guard/limits.js";

/** Making this many values keeps the event loop busy for tens of milliseconds. */
const LARGE_REPLY = 50_000;

const QUERY_MS = 1000 * LIMITS.querySeconds;

/** The memory that a process's replies share, counted in values. */
export const replyRoom = new FairShare({
  name: "your earlier replies to be sent",
  capacity: LIMITS.valuesInFlight,
  canOverdraw: true,
  maxWaitMs: QUERY_MS,
});

/** The deadline, cost and signal of one execution: a query, a mutation, or a subscription's event. */
export class Scope {
  /** Where a resolver may leave its field as finished JSON. */
  readonly rawJson: RawJson[] = [];
  /** The refusals that its mutations have given as data. */
  readonly userErrorCodes: ErrorCode[] = [];
  /** Where a resolver may say that its answer is not settled. An event has none. */
  cachePolicy?: CachePolicy;
  readonly #startedAt = performance.now();
  #deadline = this.#startedAt + QUERY_MS;
  #limit: number = LIMITS.cost;
  #known: OperationCost = { cost: 0, values: 0 };
  #spent = 0;
  /** The cost that is not yet a whole request towards the caller's rate. */
  #unpaid = 0;
  #lastResolver: Promise<unknown> = Promise.resolve();
  #nestedReads?: FairShare;
  #release?: Release;
  readonly caller: Caller;

  /** `signal` aborts when nobody waits for the result any more. */
  constructor(
    readonly connection: Connection,
    readonly signal = connection.caller.signal,
  ) {
    this.caller = { ...connection.caller, signal };
  }

  get elapsedSeconds(): number {
    return (performance.now() - this.#startedAt) / 1000;
  }

  /** Pays the cost that is known before the operation runs, or refuses it. */
  async admit(type: OperationTypeNode, known: OperationCost): Promise<void> {
    if (type === OperationTypeNode.SUBSCRIPTION) this.#limit = LIMITS.subscriptionCost;
    this.#known = known;
    await this.connection.rates.count(this.caller, this.#spend(known.cost));
    // The others may wait long before they have a reply to make, so they take their room then.
    if (type === OperationTypeNode.QUERY) await this.startReply();
  }

  /** The scope of a subscription's next event, which waits if the caller is past its rate. */
  async nextEvent(): Promise<Scope> {
    const event = new Scope(this.connection, this.signal);
    event.#limit = this.#limit;
    event.#known = this.#known;
    event.#unpaid = this.#unpaid;
    await this.connection.rates.wait(this.caller, event.#spend(this.#known.cost));
    await event.startReply(Infinity);
    return event;
  }

  /** Waits for room in memory, which it holds until `end` or the signal. Then the deadline starts. */
  async startReply(maxWaitMs?: number): Promise<void> {
    const { values } = this.#known;
    if (!this.#release && values > LIMITS.smallReply) {
      const user = { ...this.connection.memoryUser, signal: this.signal };
      const atOnce = replyRoom.tryTake(user.key, values);
      this.#release = atOnce ?? (await replyRoom.take(user, values, maxWaitMs));
      if (this.signal.aborted) this.end();
      else this.signal.addEventListener("abort", this.end);
      // Replies that need no input would otherwise follow each other with no turn for anyone else.
      if (!atOnce) await nextTurn();
    }
    this.#deadline = performance.now() + QUERY_MS;
  }

  /** The reply, or the event, has been sent. */
  readonly end = (): void => {
    if (!this.#release) return;
    this.signal.removeEventListener("abort", this.end);
    this.#release();
    this.#release = undefined;
  };

  /** For a read that each item of a list makes, so that one list cannot take every connection. */
  readNested<Result>(read: () => Promise<Result>): Promise<Result> {
    const name = "the pages of its other jobs";
    this.#nestedReads ??= new FairShare({
      name,
      capacity: LIMITS.nestedReads,
      maxWaitMs: QUERY_MS,
    });
    return this.#nestedReads.run(this.caller, read);
  }

  /** Pays for what only the data could show. Past the rate, it is the next request that is refused. */
  charge(cost: number): void {
    this.connection.rates.charge(this.caller, this.#spend(cost));
  }

  /** Pays for the field being resolved, now that its problem is known. */
  chargeBySize(info: GraphQLResolveInfo, problem: Problem): void {
    this.charge(costBySize(info, problem));
  }

  /** Runs costly fields one by one, and none after the deadline. */
  enqueue<Result>(resolve: () => Result | Promise<Result>): Promise<Result> {
    // A large reply is made a field at a time, and other requests are served in between.
    const isLarge = this.#known.values > LARGE_REPLY;
    const turn = isLarge ? this.#lastResolver.then(() => nextTurn()) : this.#lastResolver;
    const result = turn.then(() => {
      if (performance.now() <= this.#deadline) return resolve();
      const message = `The query passed the limit of ${LIMITS.querySeconds} s.`;
      throw new QueensideError("TIMED_OUT", message);
    });
    this.#lastResolver = result.catch(() => {});
    return result;
  }

  /** Throws if the cost is past the limit. Returns how many requests it counts as. */
  #spend(cost: number): number {
    this.#spent += cost;
    if (this.#spent > this.#limit) {
      throw overLimit(
        `The operation costs ${withCommas(BigInt(this.#spent))}, and the limit is ` +
          `${withCommas(this.#limit)}. Ask for fewer boards or fields.`,
      );
    }
    const due = this.#unpaid + cost;
    this.#unpaid = due % COST_PER_REQUEST;
    return Math.floor(due / COST_PER_REQUEST);
  }
}

/**
 * Runs a query's top fields one by one, so that its aliases cannot take every thread at once. A
 * mutation's fields do so anyway, and start their reply once their work and their wait are done.
 */
export function resolveSerially(schema: GraphQLSchema): GraphQLSchema {
  for (const field of Object.values(schema.getQueryType()?.getFields() ?? {})) {
    const { resolve } = field;
    field.resolve = (root, args, context: { scope: Scope }, info) =>
      context.scope.enqueue(() => resolve?.(root, args, context, info));
  }
  for (const field of Object.values(schema.getMutationType()?.getFields() ?? {})) {
    const { resolve } = field;
    field.resolve = async (root, args, context: { scope: Scope }, info) => {
      const payload = await resolve?.(root, args, context, info);
      await context.scope.startReply(Infinity);
      return payload;
    };
  }
  return schema;
}
