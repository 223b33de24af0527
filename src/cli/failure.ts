import { CommanderError } from "commander";
import { Refusal } from "../queens/refusal.js";

const FAILED = 1;
const BAD_INPUT = 2;

export function failureLine(cause: string): string {
  return `queenside: ${cause.trim().replace(/\s*\n\s*/g, " ")}\n`;
}

/** Says on one line why the command failed, and sets its exit status. */
export function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    // Commander has had its say. It ends --help and --version this way too.
    process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
    return;
  }
  process.stderr.write(failureLine(causeOf(error)));
  const isBadInput =
    error instanceof Refusal && ["BAD_USER_INPUT", "LIMIT_EXCEEDED"].includes(error.code);
  process.exitCode = isBadInput ? BAD_INPUT : FAILED;
}

export function causeOf(error: unknown): string {
  // A refused connection to a name with several addresses has no message of its own.
  if (error instanceof AggregateError && !error.message) return causeOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
