// Reads a view's part of the address. What cannot be read is never dropped in silence.

import type { ReactNode } from "react";
import { CONSTRAINT_LIST } from "../../engine/queens/constraints.js";
import { causeOf, quote } from "../../engine/queens/errors.js";
import { parseProblem, type Problem, type ProblemInput } from "../../engine/queens/problem.js";
import { withCommas } from "../../engine/queens/wording.js";
import { Banner } from "../controls/notices.js";
import { amend, useAddress } from "./address.js";

/** Throws an error that says what is wrong with the text. */
type Parser<Value> = (text: string) => Value;

type Params<Parsers extends Record<string, Parser<unknown>>> = {
  [Name in keyof Parsers]?: ReturnType<Parsers[Name]>;
};

/** The values that could be read, and a banner for the view to render, which names the others. */
export function useParams<Parsers extends Record<string, Parser<unknown>>>(
  parsers: Parsers,
): [Params<Parsers>, ReactNode] {
  const params: Record<string, unknown> = {};
  const banners = Object.entries(useAddress()).map(([name, text]) => {
    if (!text || name === "view") return null;
    try {
      if (!Object.hasOwn(parsers, name)) throw new Error("This view has no such setting.");
      params[name] = parsers[name](text);
      return null;
    } catch (error) {
      return (
        <UnusedParam key={name} name={name}>
          {causeOf(error)}
        </UnusedParam>
      );
    }
  });
  return [params as Params<Parsers>, banners];
}

export function UnusedParam({ name, children }: { name: string; children: ReactNode }): ReactNode {
  const text = useAddress()[name];
  return (
    <Banner onDismiss={() => amend({ [name]: undefined })}>
      {quote(`${name}=${text}`)} in the address was not used. {children}
    </Banner>
  );
}

export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): Parser<number> {
  return (text) => {
    // A count is shown with commas, and may be pasted so.
    const isWhole = /^(\d+|\d{1,3}(,\d{3})+)$/.test(text.trim());
    const value = Number(text.replaceAll(",", ""));
    if (isWhole && value >= min && value <= max) return value;
    const upTo = max === Number.MAX_SAFE_INTEGER ? "up" : `to ${withCommas(max)}`;
    throw new Error(`It must be a whole number from ${min} ${upTo}.`);
  };
}

export function oneOf<Value extends string>(options: Record<Value, unknown>): Parser<Value> {
  const values = Object.keys(options) as Value[];
  return (text) => {
    const value = values.find((value) => value.toLowerCase() === text.toLowerCase());
    if (value) return value;
    throw new Error(`It must be one of ${values.join(", ")}.`);
  };
}

/** A problem's text, such as "8;q=3.3,4.1", with its parts and squares in any order. */
export function problemUpTo(maxN: number): Parser<Problem> {
  return (text) => {
    const [size, ...parts] = text.split(";").filter(Boolean);
    const n = Number(size);
    if (!Number.isInteger(n) || n < 1 || n > maxN) {
      throw new Error(`It must start with a size from 1 to ${withCommas(maxN)}.`);
    }
    const input: Record<string, unknown> = { n };
    for (const part of parts) {
      const [key, value = ""] = part.split("=");
      const constraint = CONSTRAINT_LIST.find(({ textKey }) => textKey === key);
      const parsed = constraint?.fromText(value);
      if (!parsed || !constraint || `${key}=${constraint.toText(parsed)}` !== part) {
        throw new Error(`${quote(part)} is not written like q=0.3,1.5 (row.column).`);
      }
      if (constraint.name in input) throw new Error(`It gives ${key} twice.`);
      input[constraint.name] = parsed;
    }
    // A problem's text leaves out classic rules, also with regions.
    return parseProblem({ rules: "CLASSIC", ...input } as ProblemInput);
  };
}
