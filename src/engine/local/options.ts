// The library's arguments. No schema has checked them, and its callers may not have types.

import { CONSTRAINT_LIST } from "../queens/constraints.js";
import { badInput, quote } from "../queens/errors.js";
import { nearestName } from "../queens/nearest-name.js";
import { parseProblem, type Problem, type ProblemInput } from "../queens/problem.js";

export interface Progress {
  /** The share of the work that is done, from 0 to 1. */
  progress: number;
}

export interface RunOptions {
  /** Stops the work. The call then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called again and again while a long search runs. */
  onProgress?: (progress: Progress) => void;
  /** The most threads to use. The portable build always has one. */
  threads?: number;
}

export const MAX_THREADS = 1024;

const FIELDS = ["n", ...CONSTRAINT_LIST.map(({ name }) => name)];
/** A problem that came from the API has these too. */
const IGNORED_FIELDS = ["id", "rulesHint", "__typename"];

/** A misspelt field is refused, as ignoring it would give the answer to another problem. */
export function readProblem(input: ProblemInput): Problem {
  if (typeof input !== "object" || input === null) {
    throw badInput("The problem must be an object, such as { n: 8 }.", "problem");
  }
  const unknown = Object.keys(input).find((key) => ![...FIELDS, ...IGNORED_FIELDS].includes(key));
  if (unknown !== undefined) {
    const message = `A problem has no field ${quote(unknown)}. ${adviceFor(unknown, FIELDS)}`;
    throw badInput(message, "problem", unknown);
  }
  const isText = (row: unknown): boolean => typeof row === "string";
  const rows: unknown[] = Array.isArray(input.regions) ? input.regions : [input.regions ?? ""];
  // A copy, as `every` passes over the holes of a list.
  if (![...rows].every(isText)) {
    throw badInput("regions must be a list of strings, one for each row.", "problem", "regions");
  }
  return parseProblem(
    typeof input.regions === "string" ? { ...input, regions: [input.regions] } : input,
  );
}

function adviceFor(unknown: string, names: readonly string[]): string {
  const nearest = nearestName(unknown, names);
  return nearest ? `Did you mean ${quote(nearest)}?` : `Choose from ${names.join(", ")}.`;
}

/** Where an unknown option belongs instead, as a sentence. */
type Redirect = (name: string) => string | undefined;

export const toProblem: Redirect = (name) =>
  FIELDS.includes(name) ? "It belongs in the problem, which is the first argument." : undefined;

/** An option that is ignored would give the answer to another question, so none is. */
export function checkOptions<Options extends object>(
  options: Options,
  names: readonly (keyof Options & string)[],
  redirect?: Redirect,
): void {
  const isObject = typeof options === "object" && options !== null;
  if (!isObject || Symbol.iterator in options || isSignal(options)) {
    throw badInput(`The options must be an object, such as { ${names.join(", ")} }.`, "options");
  }
  const unknown = Object.keys(options).find((key) => !names.some((name) => name === key));
  if (unknown === undefined) return;
  const advice = redirect?.(unknown) ?? adviceFor(unknown, names);
  throw badInput(`There is no option ${quote(unknown)}. ${advice}`, unknown);
}

/** By its shape, as a signal may come from another frame. */
const isSignal = (value: unknown): boolean =>
  typeof (value as Partial<AbortSignal>).throwIfAborted === "function";

/** Also throws the signal's reason, if it has one already. */
export function checkSignal(signal: RunOptions["signal"]): void {
  if (signal != null && !isSignal(signal)) {
    throw badInput("signal must be an AbortSignal, such as an AbortController's signal.", "signal");
  }
  signal?.throwIfAborted();
}

export function checkRunOptions<Options extends RunOptions>(
  options: Options,
  ...otherNames: (keyof Options & string)[]
): void {
  checkOptions(options, [...otherNames, "signal", "onProgress", "threads"], toProblem);
  const { threads, signal, onProgress } = options;
  if (
    threads !== undefined &&
    !(Number.isInteger(threads) && threads >= 1 && threads <= MAX_THREADS)
  ) {
    throw badInput(`threads must be a whole number from 1 to ${MAX_THREADS}.`, "threads");
  }
  if (onProgress != null && typeof onProgress !== "function") {
    throw badInput("onProgress must be a function, which is given { progress }.", "onProgress");
  }
  checkSignal(signal);
}
