import { createReadStream } from "node:fs";
import { Readable } from "node:stream";
import { DecodeStream } from "encoding-sniffer";
import { checkVerdictIsSure } from "../engine/check/doubts.js";
import type { Format } from "../engine/queens/check-formats.js";
import { Reader } from "../engine/check/reader.js";
import { checkSize } from "../engine/check/reading.js";
import { Verdict } from "../engine/check/verdict.js";
import { badInput, QueensideError } from "../engine/queens/errors.js";
import { runProgram, systemCause } from "./check-program.js";
import { jsonReport, readableReport, type ReportOptions } from "./check-report.js";
import { printTable, type Result } from "./check-table.js";
import { print, printAll } from "./output.js";
import type { SizeRange } from "./problem-options.js";

export interface CheckOptions extends ReportOptions {
  n?: number | SizeRange;
  format?: Lowercase<Format>;
  timeout?: number;
}

const DEFAULT_TIMEOUT = 10;
const EXAMPLE = "queenside check --n 1..9 -- python3 queens.py {n}";

/** `program` is the words after "--". */
export async function check(
  files: string[],
  program: string[],
  options: CheckOptions,
): Promise<void> {
  const { n, json, validOnly } = options;
  const { first, last } = typeof n === "object" ? n : { first: n, last: n };
  if (last !== undefined) checkSize(last);
  if (files.length > 0 === program.length > 0)
    throw badInput(`Give either files, or a program after "--", as in: ${EXAMPLE}`);
  if (program.length > 0) {
    if (!first || !last) throw badInput(`A program needs its sizes, as in: ${EXAMPLE}`);
    return printTable(
      "n",
      String(last).length,
      sizeResults(program, { first, last }, options),
      options,
    );
  }
  if (first !== last || options.timeout)
    throw badInput(
      `A range of sizes and --timeout are for a program after "--", as in: ${EXAMPLE}`,
    );
  if (files.length > 1) {
    const width = Math.max(...files.map(({ length }) => length));
    return printTable("file", width, fileResults(files, first, options), options);
  }
  const verdict = await judge(read(files[0]), first, options);
  // Before the report, so that the status stands when its reader leaves early.
  process.exitCode = verdict.passes(validOnly) ? 0 : 1;
  await printAll(json ? jsonReport(verdict) : readableReport(verdict, options));
  if (json) await print("\n");
}

async function* sizeResults(
  program: string[],
  { first, last }: SizeRange,
  options: CheckOptions,
): AsyncGenerator<Result> {
  for (let n = first; n <= last; n++) {
    const { output, failure, ...run } = await runProgram(
      program,
      n,
      options.timeout ?? DEFAULT_TIMEOUT,
    );
    yield {
      name: n,
      ...run,
      ...(failure ?? (await outcomeOf(decode(Readable.from(output)), n, options))),
    };
  }
}

async function* fileResults(
  files: string[],
  n: number | undefined,
  options: CheckOptions,
): AsyncGenerator<Result> {
  for (const file of files) yield { name: file, ...(await outcomeOf(read(file), n, options)) };
}

async function outcomeOf(
  text: AsyncIterable<string>,
  n: number | undefined,
  options: CheckOptions,
): Promise<Omit<Result, "name">> {
  try {
    const verdict = await judge(text, n, options);
    return { outcome: verdict.passes(options.validOnly) ? "CORRECT" : "WRONG", verdict };
  } catch (error) {
    if (error instanceof QueensideError) return { outcome: "UNREADABLE", cause: error.message };
    throw error;
  }
}

async function judge(
  text: AsyncIterable<string>,
  n: number | undefined,
  { format, validOnly }: CheckOptions,
): Promise<Verdict> {
  const reader = new Reader({ n, format: format?.toUpperCase() as Format | undefined });
  for await (const piece of text) reader.write(piece);
  const verdict = new Verdict(reader.end());
  checkVerdictIsSure(verdict, validOnly);
  return verdict;
}

/** The first three bytes can be a byte-order mark, and nothing else that names an encoding. */
function decode(bytes: Readable): AsyncIterable<string> {
  const text = new DecodeStream({ defaultEncoding: "UTF-8", maxBytes: 3 });
  return bytes.on("error", (error) => text.destroy(error)).pipe(text);
}

async function* read(file: string): AsyncGenerator<string> {
  try {
    yield* decode(
      file === "-" ? process.stdin : createReadStream(file, { highWaterMark: 2 ** 18 }),
    );
  } catch (error) {
    throw badInput(`Cannot read ${file}: ${systemCause(error as Error)}.`);
  }
}
