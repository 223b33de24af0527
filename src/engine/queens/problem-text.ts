// A problem as one line, such as "8;q=3.3,4.1;rules=NO_TOUCH". Fields at their default are left
// out, so a field added later changes no older text. Ids, cursors and stored jobs rest on this.

import { CONSTRAINT_LIST, constraintsOf } from "./constraints.js";
import { parseProblem, type Problem, type ProblemInput } from "./problem.js";

export function problemToText(problem: Problem): string {
  const fields = constraintsOf(problem).map(
    ({ textKey, value, toText }) => `${textKey}=${toText(value)}`,
  );
  return [problem.n, ...fields].join(";");
}

/** Null for any text that `problemToText` cannot have written. */
export function problemFromText(text: string): Problem | null {
  const [n, ...pairs] = text.split(";");
  const texts = new Map(pairs.map((pair) => pair.split("=") as [string, string | undefined]));
  const values = CONSTRAINT_LIST.map(({ name, textKey, none, fromText }) => {
    const text = texts.get(textKey);
    return [name, text === undefined ? none : fromText(text)];
  });
  try {
    const problem = parseProblem({ n: Number(n), ...Object.fromEntries(values) } as ProblemInput);
    return problemToText(problem) === text ? problem : null;
  } catch {
    return null;
  }
}
