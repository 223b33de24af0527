import { randomUUID } from "node:crypto";
import { GraphQLError, type GraphQLFormattedError } from "graphql";
import type { Logger } from "pino";
import { CallerLeft } from "../service/callers/fair-share.js";
import { QueensideError } from "../engine/queens/errors.js";
import { DamagedJob } from "../service/store/damage.js";
import { codeOf, type Monitor } from "./monitor.js";

/** GraphQL's own messages quote the value at fault, however long it is. */
const MAX_MESSAGE_LENGTH = 600;

function shortened(message: string): string {
  const half = MAX_MESSAGE_LENGTH / 2;
  if (message.length <= MAX_MESSAGE_LENGTH) return message;
  return `${message.slice(0, half)}…${message.slice(-half)}`;
}

export function asGraphQLError(error: unknown): GraphQLError {
  if (error instanceof GraphQLError) return error;
  const originalError = error instanceof Error ? error : new Error(String(error));
  return new GraphQLError(originalError.message, { originalError });
}

/** The error that was thrown, below whatever graphql-js and Apollo Server have wrapped it in. */
export function causeOfGraphQLError(error: unknown): unknown {
  const isWrapper = error instanceof GraphQLError && error.originalError;
  return isWrapper ? causeOfGraphQLError(error.originalError) : error;
}

/** The one place that decides what a client learns of an error. */
export class ErrorPresenter {
  constructor(
    private readonly log: Logger,
    private readonly monitor: Monitor,
  ) {}

  /** Call it once for each error that a client is given, since it also counts them. */
  present(thrown: unknown): GraphQLFormattedError {
    const error = this.#format(thrown);
    if (!(causeOfGraphQLError(thrown) instanceof CallerLeft))
      this.monitor.countError(codeOf(error));
    return error;
  }

  /** For an error that is in no operation's result. */
  presentRefusal(thrown: unknown): GraphQLFormattedError {
    const error = this.present(thrown);
    this.monitor.requestRefused(error);
    return error;
  }

  #format(thrown: unknown): GraphQLFormattedError {
    const error = asGraphQLError(thrown);
    const { locations, path } = error;
    const cause = causeOfGraphQLError(error);

    if (cause instanceof DamagedJob) this.log.error({ jobId: cause.jobId }, cause.message);
    if (cause instanceof QueensideError) {
      const { message, code, reason, field, jobId } = cause;
      return { message, locations, path, extensions: { code, reason, field, jobId } };
    }
    if (cause instanceof GraphQLError) {
      const code = cause.extensions.code ?? error.extensions.code ?? "BAD_USER_INPUT";
      return { message: shortened(error.message), locations, path, extensions: { code } };
    }
    const id = randomUUID();
    this.log.error({ err: cause, errorId: id, path }, "A request failed");
    return {
      message: `Something went wrong in the server. Its log has the details, under the id ${id}.`,
      locations,
      path,
      extensions: { code: "INTERNAL_SERVER_ERROR", id },
    };
  }
}
