// What each field adds to an operation's cost. A field that is not listed is one value.

import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE } from "../../paging/relay.js";
import {
  isUnconstrained,
  MAX_CONSTRAINED_N,
  MAX_ENUMERATED_N,
  MAX_PLAIN_N,
  type ProblemInput,
} from "../../queens/problem.js";

/** What the fields above have settled about the size of those below. */
export interface Sizes {
  n: number;
  /** A problem's placed and blocked squares. */
  squares: number;
  page: number;
}

export interface Args {
  n?: number;
  problem?: ProblemInput;
  first?: number | null;
  last?: number | null;
  count?: number;
  batchSize?: number;
  ids?: string[];
  difficulty?: string | null;
  version?: number | null;
}

interface Price {
  /** For work that the size of the reply does not show. */
  fee?: number;
  /** How many values or objects the field gives. */
  items?: number;
  sizes?: Partial<Sizes>;
}

/** A size out of range is priced at the nearest one in range: its resolver will refuse it by name. */
const within = (max: number, value = 0): number => Math.max(0, Math.min(value, max));

const pageOf = ({ first, last }: Args): number =>
  within(MAX_PAGE_SIZE, first ?? last ?? DEFAULT_PAGE_SIZE);
const listedN = ({ problem }: Args): number => within(MAX_ENUMERATED_N, problem?.n);

/** A large board with constraints may be new each time, and then takes a search to answer. */
function searchFee({ problem = { n: 0 } }: Args): number {
  return problem.n > 12 && !isUnconstrained(problem) ? 25_000 : 5_000;
}

/** What a search on the spot pays, on top of its fee, once it has counted its work. */
export function searchCost(nominalSeconds: number): number {
  return Math.round(100_000 * nominalSeconds);
}

/** Only the data shows a job's size, so the fields that depend on it pay when they are resolved. */
const PAID_LATER = { sizes: { n: 0, squares: 0 } };

const perPage = (_: Args, { page }: Sizes): Price => ({ items: page });
const perRow = (_: Args, { n }: Sizes): Price => ({ items: n });
const perSquare = (_: Args, { squares }: Sizes): Price => ({ items: squares });
const perFirst = (args: Args): Price => ({ items: pageOf(args) });
const flat = (price: Price) => (): Price => price;

export const PRICES: Record<string, ((args: Args, sizes: Sizes) => Price) | undefined> = {
  "Query.solutions": (args) => ({
    fee: searchFee(args),
    sizes: { n: listedN(args), page: pageOf(args) },
  }),
  "Query.searchSolutions": (args) => ({
    fee: 5_000,
    sizes: { n: listedN(args), page: pageOf(args) },
  }),
  "Query.randomBoard": ({ problem }) => ({
    fee: 5_000,
    sizes: { n: within(MAX_PLAIN_N, problem?.n) },
  }),
  "Query.solveNQueens": ({ n }) => ({ items: 3 ** within(10, n) }),
  "Query.indexOf": (args) => ({ fee: searchFee(args) }),
  "Query.sample": (args) => {
    const items = within(MAX_PAGE_SIZE, args.count);
    return { fee: searchFee(args) + 200 * items, items, sizes: { n: listedN(args) } };
  },
  "Query.check": flat({ fee: 100_000, sizes: { n: 16 } }),
  "Query.analyze": ({ problem }) => {
    const n = within(MAX_CONSTRAINED_N, problem?.n);
    return { fee: n > 12 ? 50_000 : 5_000, sizes: { n } };
  },
  "Query.puzzle": ({ n, difficulty, version }) => {
    const isSlow = within(12, n) > 9 && (difficulty || (version ?? 1) > 1);
    return { fee: isSlow ? 150_000 : 50_000, sizes: { n: 12, squares: 144 } };
  },
  "Query.trace": (args) => ({ fee: 1_000, sizes: { n: listedN(args), page: pageOf(args) } }),
  "Query.fleet": flat({ fee: 500 }),
  "Query.job": flat({ fee: 500 }),
  "Query.jobs": (args) => ({ fee: 1_000 + 20 * pageOf(args), sizes: { page: pageOf(args) } }),
  "Query.node": flat({ fee: 500 }),
  "Query.nodes": ({ ids }) => ({ fee: 500, items: within(MAX_PAGE_SIZE, ids?.length) }),
  "Mutation.solve": flat({ fee: 9_000 }),
  "Mutation.cancelJob": flat({ fee: 1_000 }),
  "Subscription.jobList": (args) => ({ sizes: { page: pageOf(args) } }),
  "Subscription.solutionStream": (args) => ({
    fee: 1_000,
    sizes: { n: listedN(args), page: within(MAX_PAGE_SIZE, args.batchSize) },
  }),

  "Job.solutions": (args) => ({ fee: 1_000, sizes: { n: MAX_ENUMERATED_N, page: pageOf(args) } }),
  "Job.isMine": flat({ fee: 2 }),
  "Job.viewerCanCancel": flat({ fee: 2 }),
  "Job.squareFrequency": (_, { n }) => ({ items: n * n }),
  "JobConnection.edges": perPage,
  "JobConnection.nodes": perPage,
  "JobConnection.totalCount": flat({ fee: 500 }),
  "SolutionConnection.edges": perPage,
  "SolutionConnection.nodes": perPage,
  "SolutionConnection.job": flat(PAID_LATER),
  "SearchConnection.edges": perPage,
  "SearchConnection.nodes": perPage,

  "Board.columns": perRow,
  "Board.queens": perRow,
  "Board.fen": perRow,
  "Board.classSize": (_, { n }) => ({ fee: 2 * n }),
  "Board.rows": (_, { n }) => ({ items: n * Math.ceil(n / 32) }),
  "Problem.id": perSquare,
  "Problem.queens": perSquare,
  "Problem.blocked": perSquare,
  "Problem.regions": (_, { n }) => ({ items: Math.min(n, MAX_CONSTRAINED_N) }),

  "CheckReport.invalid": perFirst,
  "CheckReport.duplicates": perFirst,
  "CheckReport.missing": perFirst,
  "CheckReport.ignoredLines": perFirst,
  "Analysis.rulesHint": flat({ fee: 5_000 }),
  "Problem.rulesHint": flat({ fee: 5_000 }),
  "Analysis.conflicts": (_, { n }) => ({ items: Math.min(n ** 3, 2_500) }),
  "Analysis.forced": perRow,
  "Analysis.deduction": (_, { n }) => ({ fee: n > 12 ? 100_000 : 2_000 }),
  "Analysis.wrongMarks": (_, { n }) => ({ fee: n > 12 ? 50_000 : 1_000, items: n }),
  "Deduction.ruleOut": (_, { n }) => ({ items: n * n }),
  "Deduction.because": (_, { n }) => ({ items: n * n }),
  "Puzzle.difficulty": flat({ fee: 5_000 }),
  "TraceConnection.nodes": perPage,
  "TraceStep.columns": perRow,
  "Conflict.squares": flat({ items: 2 }),

  "__Schema.types": flat({ items: 60 }),
  "__Schema.directives": flat({ items: 6 }),
  "__Type.fields": flat({ items: 8 }),
  "__Type.inputFields": flat({ items: 3 }),
  "__Type.enumValues": flat({ items: 4 }),
  "__Type.possibleTypes": flat({ items: 2 }),
  "__Field.args": flat({ items: 2 }),
};
