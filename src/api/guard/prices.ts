// What a field adds to an operation's cost. A field with no `@Price` is one value.

import { Extensions } from "type-graphql";
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE } from "../../engine/queens/relay.js";
import {
  isUnconstrained,
  MAX_ENUMERATED_N,
  type ProblemInput,
} from "../../engine/queens/problem.js";

/** What the fields above have settled about the size of those below. */
export interface Sizes {
  n: number;
  /** A problem's placed and blocked squares. */
  squares: number;
  page: number;
}

interface Amount {
  /** For work that the size of the reply does not show. */
  fee?: number;
  /** How many values or objects the field gives. */
  items?: number;
  sizes?: Partial<Sizes>;
}

/** The arguments that several fields have. */
interface Args {
  problem?: ProblemInput;
  first?: number | null;
  last?: number | null;
}

export type Pricing<Own = object> = Amount | ((args: Args & Own, sizes: Sizes) => Amount);

export const Price = <Own>(price: Pricing<Own>): ReturnType<typeof Extensions> =>
  Extensions({ price });

/** A size out of range is priced at the nearest one in range: its resolver will refuse it by name. */
export const within = (max: number, value = 0): number => Math.max(0, Math.min(value, max));

export const pageOf = ({ first, last }: Args): number =>
  within(MAX_PAGE_SIZE, first ?? last ?? DEFAULT_PAGE_SIZE);
export const listedN = ({ problem }: Args): number => within(MAX_ENUMERATED_N, problem?.n);
export const pageOfBoards = (args: Args): Partial<Sizes> => ({
  n: listedN(args),
  page: pageOf(args),
});

/** A large board with constraints may be new each time, and then takes a search to answer. */
export function searchFee({ problem = { n: 0 } }: Args): number {
  return problem.n > 12 && !isUnconstrained(problem) ? 25_000 : 5_000;
}

export const perPage: Pricing = (_, { page }) => ({ items: page });
export const perRow: Pricing = (_, { n }) => ({ items: n });
export const perSquare: Pricing = (_, { n }) => ({ items: n * n });
export const perFirst: Pricing = (args) => ({ items: pageOf(args) });
