// The options that `solve` and `count` share.

import { type Command, InvalidArgumentError, Option } from "commander";
import { MAX_THREADS } from "../engine/local/options.js";
import type { Square } from "../engine/queens/board.js";
import { type ExportFormat, EXTENSIONS } from "../engine/queens/formats.js";
import { RULE_SETS, type Rules } from "../engine/queens/rule-sets.js";
import { SYMMETRIES, type Symmetry } from "../engine/queens/symmetry.js";

export const FORMATS = ["board", ...EXTENSIONS];
export type Format = "board" | Lowercase<ExportFormat>;

export interface ProblemOptions {
  queen?: Square[];
  block?: Square[];
  rules?: Rules;
  fundamental?: boolean;
  symmetry?: Symmetry;
  threads?: number;
  url?: URL;
  token?: string;
}

/** Both ends are included. */
export interface SizeRange {
  first: number;
  last: number;
}

/** One size, or a range of them such as "1..18". */
export function sizeOrRange(text: string): number | SizeRange {
  const match = /^(\d+)(?:\.\.(\d+))?$/.exec(text);
  const [first, last] = [Number(match?.[1]), Number(match?.[2] ?? match?.[1])];
  if (first >= 1 && first <= last) return match?.[2] ? { first, last } : first;
  throw new InvalidArgumentError(
    "It must be a whole number of at least 1, or a rising range such as 1..18.",
  );
}

export function addProblemOptions(command: Command): Command {
  return command
    .option("--queen <row,column>", "a square that must hold a queen; may be repeated", addSquare)
    .option("--block <row,column>", "a square that must stay empty; may be repeated", addSquare)
    .option("--rules <name>", `how queens attack: ${choicesOf(RULE_SETS)}`, nameIn(RULE_SETS))
    .option(
      "--fundamental",
      "keep one of the boards that are rotations or reflections of each other",
    )
    .option(
      "--symmetry <turn>",
      `keep the boards that a turn leaves unchanged: ${choicesOf(SYMMETRIES)}`,
      nameIn(SYMMETRIES),
    )
    .addOption(
      new Option("--threads <count>", "threads to use (default: one for each core)")
        .argParser(wholeNumber(1, MAX_THREADS))
        .conflicts("url"),
    )
    .option("--url <address>", "have this Queenside server do the work", endpointOf)
    .addOption(new Option("--token <token>", "the server's token").env("QUEENSIDE_ADMIN_TOKEN"));
}

function addSquare(text: string, squares: Square[] = []): Square[] {
  const match = /^\s*(\d+)\s*,\s*(\d+)\s*$/.exec(text);
  if (match) return [...squares, { row: Number(match[1]), column: Number(match[2]) }];
  throw new InvalidArgumentError('It must be a row and a column counted from 0, such as "0,3".');
}

/** Not by `listed`, since Intl would slow the start of every command. */
function choicesOf(table: object): string {
  const names = Object.keys(table).join(", ").toLowerCase().replaceAll("_", "-");
  return names.replace(/, (?=[^,]*$)/, " or ");
}

/** Takes "half-turn", the API's "HALF_TURN", or just "half". */
function nameIn(table: object): (text: string) => string {
  return (text) => {
    const typed = text.toUpperCase().replaceAll("-", "_");
    const name = Object.keys(table).find((name) => [typed, `${typed}_TURN`].includes(name));
    if (name) return name;
    throw new InvalidArgumentError(`It must be ${choicesOf(table)}.`);
  };
}

/** The GraphQL address, from itself or from the server's base address. */
function endpointOf(text: string): URL {
  const address = text.includes("://") ? text : `http://${text}`;
  const url = URL.canParse(address) ? new URL(address) : null;
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new InvalidArgumentError("It must be an address such as http://localhost:4000.");
  }
  return new URL(url.pathname.replace(/(\/graphql)?\/?$/, "/graphql").replace(/^\/+/, "/"), url);
}

/** Commander names the argument before each parser's message. */
export function wholeNumber(
  least: number,
  most = Number.MAX_SAFE_INTEGER,
): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : NaN;
    if (value >= least && value <= most) return value;
    const range =
      most < Number.MAX_SAFE_INTEGER ? `from ${least} to ${most}` : `of at least ${least}`;
    throw new InvalidArgumentError(`It must be a whole number ${range}.`);
  };
}
