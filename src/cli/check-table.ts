// The report on several sizes or files: a row for each as it ends, and then the first that fails.

import { stripVTControlCharacters } from "node:util";
import type { Verdict } from "../engine/check/verdict.js";
import { conclusion, jsonReport, readableReport, type ReportOptions } from "./check-report.js";
import { paint, print, printAll } from "./output.js";

const OUTCOMES = {
  CORRECT: { words: "Correct", status: 0 },
  WRONG: { words: "Wrong", status: 1 },
  CRASHED: { words: "Crashed", status: 1 },
  TIMED_OUT: { words: "Timed out", status: 1 },
  TOO_MUCH_OUTPUT: { words: "Too much output", status: 1 },
  UNREADABLE: { words: "Cannot be read", status: 2 },
};

export interface Result {
  /** A size, or a file's name. */
  name: number | string;
  outcome: keyof typeof OUTCOMES;
  verdict?: Verdict;
  /** Why there is no verdict. */
  cause?: string;
  seconds?: number;
  stderr?: string;
}

/** A file's name or a program's words must not steer the terminal. */
const harmless = (text: string): string =>
  stripVTControlCharacters(text).replace(/[^\P{Cc}\t\n]/gu, "");

export async function printTable(
  heading: "n" | "file",
  nameWidth: number,
  results: AsyncIterable<Result>,
  options: ReportOptions,
): Promise<void> {
  const width = Math.max(heading.length, nameWidth);
  const row = (name: string, time: string, words: string): string =>
    heading === "n"
      ? `${name.padStart(width)}  ${time.padStart(7)}  ${words}\n`
      : `${harmless(name).replaceAll("\n", " ").padEnd(width)}  ${words}\n`;
  let [status, isFirst] = [0, true];
  let failed: Result | undefined;
  // If the reader of the table leaves early, the rest was never found right.
  process.exitCode = 1;
  for await (const result of results) {
    const { name, outcome, seconds = 0 } = result;
    status = Math.max(status, OUTCOMES[outcome].status);
    if (outcome !== "CORRECT") failed ??= result;
    if (isFirst) await print(options.json ? "[" : row(heading, "time", "verdict"));
    if (options.json) await printAll(jsonRow(heading, result, isFirst));
    else await print(row(String(name), `${seconds.toFixed(2)} s`, wordsFor(result, options)));
    isFirst = false;
  }
  process.exitCode = status;
  if (options.json) await print("]\n");
  else if (failed) await printAll(details(failed, options));
}

function wordsFor({ outcome, verdict }: Result, options: ReportOptions): string {
  return verdict
    ? conclusion(verdict, options)
    : paint(process.stdout, "red", `${OUTCOMES[outcome].words}.`);
}

function* details(
  { name, verdict, cause = "", stderr }: Result,
  options: ReportOptions,
): Generator<string> {
  yield typeof name === "number"
    ? `\nn=${name} is the smallest size that fails.\n`
    : `\n${harmless(name)} is the first file that fails.\n`;
  yield* verdict ? readableReport(verdict, options) : [`${harmless(cause)}\n`];
  if (stderr) yield `\nThe end of its standard error:\n${harmless(stderr).replace(/^/gm, "  ")}\n`;
}

function* jsonRow(key: string, result: Result, isFirst: boolean): Generator<string> {
  const { name, outcome, seconds, stderr, cause = null, verdict } = result;
  const fields = {
    [key]: name,
    verdict: outcome,
    seconds: seconds && Number(seconds.toFixed(3)),
    stderr,
    cause,
  };
  yield `${isFirst ? "" : ",\n"}${JSON.stringify(fields).slice(0, -1)},"report":`;
  yield* verdict ? jsonReport(verdict) : ["null"];
  yield "}";
}
