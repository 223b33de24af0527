// A problem as one line, such as "8;q=3.3,4.1;rules=NO_TOUCH". Fields at their default are left
// out, so a field added later changes no older text. Ids, cursors and stored jobs rest on this.

import type { Square } from "./board.js";
import { parseProblem, type Problem } from "./problem.js";

export function problemToText(problem: Problem): string {
  const squares = (list: readonly Square[]): string =>
    list.map(({ row, column }) => `${row}.${column}`).join(",");
  const fields = {
    q: squares(problem.queens),
    b: squares(problem.blocked),
    regions: problem.regions?.join(","),
    rules: problem.rules === "CLASSIC" ? "" : problem.rules,
    fundamental: problem.fundamental ? "1" : "",
  };
  const given = Object.entries(fields).filter(([, value]) => value);
  return [problem.n, ...given.map(([name, value]) => `${name}=${value}`)].join(";");
}

/** Null for any text that `problemToText` cannot have written. */
export function problemFromText(text: string): Problem | null {
  const [n, ...pairs] = text.split(";");
  const fields = new Map(pairs.map((pair) => pair.split("=") as [string, string | undefined]));
  const squares = (name: string): Square[] | undefined =>
    fields
      .get(name)
      ?.split(",")
      .map((square) => {
        const [row, column] = square.split(".").map(Number);
        return { row, column };
      });
  try {
    const problem = parseProblem({
      n: Number(n),
      queens: squares("q"),
      blocked: squares("b"),
      regions: fields.get("regions")?.split(","),
      rules: fields.has("rules") ? "NO_TOUCH" : "CLASSIC",
      fundamental: fields.has("fundamental"),
    });
    return problemToText(problem) === text ? problem : null;
  } catch {
    return null;
  }
}
