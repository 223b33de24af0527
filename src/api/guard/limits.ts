/** The limits on one request or connection, which no setting changes. docs/limits.md lists them. */
export const LIMITS = {
  /** An HTTP body or a WebSocket message. `check` takes all of n=12 in it, indented. */
  messageBytes: 8 * 2 ** 20,
  /** An operation's text. Large values belong in variables. */
  queryLength: 256 * 1024,
  /** Enough to write out 2,000 squares. */
  tokens: 20_000,
  /** Introspection goes 15 deep. */
  depth: 20,
  fields: 1_000,
  /** Validation compares each pair of fields that have one name. */
  repeats: 100,
  aliases: 50,
  /** In variables. Above the 4,096 squares of the largest constrained board. */
  listLength: 5_000,
  /** About the number of values in the reply. */
  cost: 500_000,
  /** For each event. */
  subscriptionCost: 50_000,
  operationsPerSocket: 100,
  /** For all the mutations of one operation together. */
  waitSeconds: 60,
  /** No field of a query starts later than this, and no search for one runs longer. */
  querySeconds: 10,
  solveNQueensN: 11,
} as const;

/** A large or costly operation counts as several requests towards the caller's rate. */
export const BYTES_PER_REQUEST = 16 * 1024;
export const COST_PER_REQUEST = 10_000;
