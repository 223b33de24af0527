// The library's arguments. No schema has checked them, and its callers may not have types.

import { CONSTRAINT_LIST } from "../queens/constraints.js";
import { badInput, quote } from "../queens/errors.js";
import { parseProblem, type Problem, type ProblemInput } from "../queens/problem.js";

export interface Progress {
  /** The share of the work that is done, from 0 to 1. */
  progress: number;
}

export interface RunOptions {
  /** Stops the work. The call then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called a few times a second while a long search runs. */
  onProgress?: (progress: Progress) => void;
  /** The most threads to use. */
  threads?: number;
}

export const MAX_THREADS = 1024;

const FIELDS = ["n", ...CONSTRAINT_LIST.map(({ name }) => name)];
/** A problem that came from the API has these too. */
const IGNORED_FIELDS = ["id", "__typename"];

/** A misspelt field is refused, as ignoring it would give the answer to another problem. */
export function readProblem(input: ProblemInput): Problem {
  if (typeof input !== "object" || input === null) {
    throw badInput("The problem must be an object, such as { n: 8 }.", "problem");
  }
  const unknown = Object.keys(input).find((key) => ![...FIELDS, ...IGNORED_FIELDS].includes(key));
  if (unknown !== undefined) {
    const message = `A problem has no field ${quote(unknown)}. Its fields are ${FIELDS.join(", ")}.`;
    throw badInput(message, "problem", unknown);
  }
  const isText = (row: unknown): boolean => typeof row === "string";
  if (input.regions != null && ![input.regions].flat().every(isText)) {
    throw badInput("regions must be a list of strings, one for each row.", "problem", "regions");
  }
  return parseProblem(
    typeof input.regions === "string" ? { ...input, regions: [input.regions] } : input,
  );
}

export function checkOptions({ threads, signal }: RunOptions): void {
  if (
    threads !== undefined &&
    !(Number.isInteger(threads) && threads >= 1 && threads <= MAX_THREADS)
  ) {
    throw badInput(`threads must be a whole number from 1 to ${MAX_THREADS}.`, "threads");
  }
  signal?.throwIfAborted();
}
