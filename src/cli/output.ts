import { styleText } from "node:util";
import { CommanderError } from "commander";
import { causeOf, hasCode } from "../engine/queens/errors.js";

const BATCH_LENGTH = 64 * 1024;

/** Writes to standard output, and waits while its reader is behind. */
export async function print(data: string | Uint8Array): Promise<void> {
  if (process.stdout.write(data)) return;
  await new Promise((resolve) => process.stdout.once("drain", resolve));
}

/** Prints many small pieces in few writes. */
export async function printAll(pieces: Iterable<string>): Promise<void> {
  let batch = "";
  for (const piece of pieces) {
    batch += piece;
    if (batch.length < BATCH_LENGTH) continue;
    await print(batch);
    batch = "";
  }
  await print(batch);
}

/** The text in colour if it is bound for a terminal that takes colour. */
export function paint(
  stream: NodeJS.WriteStream,
  colour: "red" | "green" | "yellow",
  text: string,
): string {
  return styleText(colour, text, { stream });
}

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
  process.exitCode = hasCode(error, "BAD_USER_INPUT", "LIMIT_EXCEEDED") ? BAD_INPUT : FAILED;
}
