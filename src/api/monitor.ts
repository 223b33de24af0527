// Tells the operator what callers ask for and get. No label holds a caller's text, and no line a
// token, a variable or an error's message, which may quote one.

import { type GraphQLFormattedError, OperationTypeNode } from "graphql";
import type { Logger } from "pino";
import type { Counter, Histogram, Registry } from "prom-client";
import { ERROR_CODES } from "../engine/queens/errors.js";
import { counter, secondsHistogram } from "../service/tracing/metrics.js";
import type { Outline } from "./outline.js";
import type { Scope } from "./scope.js";

const MAX_NAME_LENGTH = 100;

export const codeOf = ({ extensions }: GraphQLFormattedError): string => String(extensions?.code);

export class Monitor {
  readonly #errors: Counter;
  readonly #seconds: Histogram;

  constructor(
    registry: Registry,
    /** Left out unless each operation is to have a line. */
    private readonly log?: Logger,
  ) {
    const errorsHelp = "Errors that callers were given, userErrors included, by code.";
    this.#errors = counter(registry, "queenside_errors_total", errorsHelp, "code");
    // Prometheus would not see the rise to a series' first value.
    for (const code of Object.keys(ERROR_CODES)) this.#errors.inc({ code }, 0);
    const help = "Time to run a query or mutation, by root field.";
    this.#seconds = secondsHistogram(registry, "operation", help, "field");
  }

  countError(code: string): void {
    this.#errors.inc({ code });
  }

  /** `errors` are those of its results, which were counted as they were presented. */
  operationEnded(
    scope: Scope,
    outline: Outline,
    errors: readonly GraphQLFormattedError[] = [],
  ): void {
    const { name, type, fields } = outline;
    const { caller, elapsedSeconds, userErrorCodes } = scope;
    for (const code of userErrorCodes) this.countError(code);
    if (type !== OperationTypeNode.SUBSCRIPTION) {
      for (const field of fields) this.#seconds.observe({ field }, elapsedSeconds);
    }
    this.log?.info(
      {
        operation: name?.slice(0, MAX_NAME_LENGTH),
        type,
        fields,
        ms: Number((1000 * elapsedSeconds).toFixed(2)),
        errors: [...new Set([...errors.map(codeOf), ...userErrorCodes])],
        caller: caller.requester.split(":")[0],
      },
      "An operation ended",
    );
  }

  /** For an error outside any operation, such as a refused token. */
  requestRefused(error: GraphQLFormattedError): void {
    const line = { errors: [codeOf(error)], reason: error.extensions?.reason };
    this.log?.info(line, "A request was refused");
  }
}
