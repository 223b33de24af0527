// Which problems are wider than a given one: their solutions include all of its own, and a filter
// can pick those out. It is put in the terms of a problem's text, so that a database can apply it.

import { constraintsOf, itemsOf } from "./constraints.js";
import type { Problem } from "./problem.js";

export interface WiderTerms {
  /** Fields that a wider problem's text must have, such as "rules=NO_TOUCH". */
  required: string[];
  /** All that it may have, item by item, such as "q=3.3". */
  implied: string[];
}

export function widerTermsOf(problem: Problem): WiderTerms {
  const fields = constraintsOf(problem).map(({ textKey, value, toText, implies }) => ({
    textKey,
    text: toText(value),
    implies,
  }));
  return {
    required: fields.flatMap(({ textKey, text, implies }) => (implies ? [] : `${textKey}=${text}`)),
    implied: fields.flatMap(({ textKey, text, implies }) =>
      (implies ?? itemsOf)(text).map((item) => `${textKey}=${item}`),
    ),
  };
}
