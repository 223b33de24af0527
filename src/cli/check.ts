import { createReadStream } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { Reader } from "../check/reader.js";
import { checkSize } from "../check/reading.js";
import { Verdict } from "../check/verdict.js";
import { badInput } from "../queens/errors.js";
import { jsonReport, readableReport } from "./check-report.js";
import { printAll } from "./output.js";

export interface CheckOptions {
  n?: number;
  json?: boolean;
}

export async function check(file: string, { n, json }: CheckOptions): Promise<void> {
  if (n !== undefined) checkSize(n);
  const reader = new Reader();
  for await (const bytes of read(file)) reader.write(bytes);
  const verdict = new Verdict(reader.end(), n ?? null);
  // Before the report, so that the status stands when its reader leaves early.
  process.exitCode = verdict.isCompleteSet ? 0 : 1;
  await printAll(json ? jsonReport(verdict) : readableReport(verdict));
}

async function* read(file: string): AsyncGenerator<Buffer> {
  try {
    yield* file === "-" ? process.stdin : createReadStream(file, { highWaterMark: 256 * 1024 });
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    throw badInput(`Cannot read ${file}: ${getSystemErrorMap().get(errno)?.[1] ?? message}.`);
  }
}
