import { createReadStream } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { DecodeStream } from "encoding-sniffer";
import { checkVerdictIsSure } from "../engine/check/doubts.js";
import { Reader } from "../engine/check/reader.js";
import { checkSize, decideReading } from "../engine/check/reading.js";
import { Verdict } from "../engine/check/verdict.js";
import { badInput } from "../engine/queens/errors.js";
import { jsonReport, readableReport, type ReportOptions } from "./check-report.js";
import { printAll } from "./output.js";

export interface CheckOptions extends ReportOptions {
  n?: number;
  json?: boolean;
}

export async function check(file: string, options: CheckOptions): Promise<void> {
  const { n, json, validOnly } = options;
  if (n !== undefined) checkSize(n);
  const reader = new Reader();
  for await (const text of read(file)) reader.write(text);
  const verdict = new Verdict(decideReading(reader.end(), n ?? null));
  checkVerdictIsSure(verdict, validOnly);
  // Before the report, so that the status stands when its reader leaves early.
  process.exitCode = verdict.passes(validOnly) ? 0 : 1;
  await printAll(json ? jsonReport(verdict) : readableReport(verdict, options));
}

async function* read(file: string): AsyncGenerator<string> {
  try {
    const bytes: NodeJS.ReadableStream =
      file === "-" ? process.stdin : createReadStream(file, { highWaterMark: 256 * 1024 });
    const text = new DecodeStream({ defaultEncoding: "UTF-8" });
    yield* bytes.on("error", (error: Error) => text.destroy(error)).pipe(text);
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    throw badInput(`Cannot read ${file}: ${getSystemErrorMap().get(errno)?.[1] ?? message}.`);
  }
}
