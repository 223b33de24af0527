// Who is asking, and what they may use.

import type { JobKind } from "../../engine/queens/goals.js";

/** The holder of the admin token, and a direct local caller of a server that has none. */
export const ADMIN = "admin";
/** All callers with no token together. They cannot withdraw from a job. */
export const ANONYMOUS = "anonymous";
export const GUEST_PREFIX = "guest:";

/**
 * The most of a caller's allowance that goes on one search, in nominal seconds. It reaches the first
 * board of any plain n up to 32, and all boards of n=15.
 */
export const SEARCH_SECONDS = 1;

export interface Budget {
  isPublic: boolean;
  /** The largest plain board. Any other problem must be estimated to be about as cheap. */
  maxN: Record<JobKind, number>;
  /** The time limit of the goal ONE. */
  searchSeconds: number;
  /** The nominal seconds of work that a read may do in place of a job. */
  allowance: number;
  /** For the public: what the admin token would allow, so that a refusal can say if it would help. */
  withToken?: Budget;
}

export interface Caller {
  /** Whose jobs are the caller's: a user's, a guest's, ADMIN's, or ANONYMOUS for nobody's. */
  requester: string;
  /** What its rate and shares are counted under: the requester for a user or ADMIN, else the address. */
  key: string;
  budget: Budget;
  /** For a caller that a server with no admin token does not trust: the reason, for refusals. */
  whyPublic?: string;
  /** When the caller's token expires, in milliseconds since 1970. */
  expiresAt?: number;
  /** Aborts when the caller no longer waits for an answer, which takes it out of any queue. */
  signal?: AbortSignal;
}

/** A refusal for not being the admin, with the reason where that is not plain. */
export const withWhyPublic = (message: string, { whyPublic }: Caller): string =>
  whyPublic ? `${message} ${whyPublic}` : message;

/** The process itself, for work that no caller has asked for. */
export const OWNER: Caller = {
  requester: ADMIN,
  key: "owner",
  budget: {
    isPublic: false,
    maxN: { BOARDS: Infinity, INDEX: Infinity, COUNT: Infinity, ONE: Infinity },
    searchSeconds: Infinity,
    allowance: Infinity,
  },
};

/** Something that all callers use. */
export interface Shared<View> {
  /** The same, acting for this caller, and waiting for threads and connections in its turn. */
  forCaller(caller: Caller): View;
}
