import { type GraphQLResolveInfo, type GraphQLSchema, OperationTypeNode } from "graphql";
import { overLimit, QueensideError } from "../../queens/errors.js";
import type { Problem } from "../../queens/problem.js";
import { withCommas } from "../../queens/wording.js";
import { costBySize } from "./cost.js";
import { COST_PER_REQUEST, LIMITS } from "./limits.js";

/** What one operation has used, as it runs. A subscription starts afresh with each event. */
export class CostTracker {
  readonly #startedAt = performance.now();
  #limit: number = LIMITS.cost;
  #knownCost = 0;
  #spent = 0;
  #unpaid = 0;
  #lastResolver: Promise<unknown> = Promise.resolve();

  constructor(private readonly countRequests: (requests: number) => Promise<void>) {}

  get elapsedSeconds(): number {
    return (performance.now() - this.#startedAt) / 1000;
  }

  /** Pays the cost that is known before the operation runs, or refuses it. */
  admit(type: OperationTypeNode, knownCost: number): Promise<void> {
    if (type === OperationTypeNode.SUBSCRIPTION) this.#limit = LIMITS.subscriptionCost;
    this.#knownCost = knownCost;
    return this.start();
  }

  /** Pays that cost again for a subscription's next event, or refuses the event. */
  async start(): Promise<void> {
    this.#spent = 0;
    await this.#spend(this.#knownCost);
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
    const result = this.#lastResolver.then(() => {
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

/** Runs a query's top fields one by one, so that its aliases cannot take every thread at once. */
export function resolveSerially(schema: GraphQLSchema): GraphQLSchema {
  for (const field of Object.values(schema.getQueryType()?.getFields() ?? {})) {
    const { resolve } = field;
    field.resolve = (root, args, context: { costTracker: CostTracker }, info) =>
      context.costTracker.enqueue(() => resolve?.(root, args, context, info));
  }
  return schema;
}
