// Which problems are wider than a given one: their solutions include all of its own, and a filter
// can pick those out. It is put in the terms of a problem's text, so that a database can apply it.

import { type ConstraintName, constraintsOf } from "./constraints.js";
import type { Problem } from "./problem.js";

/**
 * From a constraint's text, the items that a wider problem's may have. Null where a wider problem
 * must have the very same, because no filter tests it.
 */
const IMPLIED: Record<ConstraintName, ((text: string) => string[]) | null> = {
  queens: itemsOf,
  blocked: itemsOf,
  regions: null,
  rules: null,
  fundamental: itemsOf,
  symmetry: (text) => (text === "QUARTER_TURN" ? [text, "HALF_TURN"] : [text]),
};

function itemsOf(text: string): string[] {
  return text.split(",");
}

export interface WiderTerms {
  /** Fields that a wider problem's text must have, such as "rules=NO_TOUCH". */
  required: string[];
  /** All that it may have, item by item, such as "q=3.3". */
  implied: string[];
}

export function widerTermsOf(problem: Problem): WiderTerms {
  const fields = constraintsOf(problem).map(({ name, textKey, value, toText }) => ({
    textKey,
    text: toText(value),
    implies: IMPLIED[name],
  }));
  return {
    required: fields.flatMap(({ textKey, text, implies }) => (implies ? [] : `${textKey}=${text}`)),
    implied: fields.flatMap(({ textKey, text, implies }) =>
      (implies ?? itemsOf)(text).map((item) => `${textKey}=${item}`),
    ),
  };
}
