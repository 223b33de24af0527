// What a job can find out, and the kinds of job that do it. The API's enums and the budgets follow
// from these tables. docs/contributing.md says what else a new entry needs.

export const GOALS = {
  ALL: "Every solution, to page through and export.",
  COUNT: "Only how many solutions there are.",
  ONE: "Any one solution, for boards too large to search in full.",
};
export type Goal = keyof typeof GOALS;

export const STORAGES = {
  BOARDS: "Every board is stored.",
  INDEX: "Only counts are stored, and a page is solved again when it is read.",
};
export type Storage = keyof typeof STORAGES;

/** A job's goal or, for the goal ALL, its storage. */
export type JobKind = Storage | Exclude<Goal, "ALL">;

interface JobKindEntry {
  goal: Goal;
  /** Null for a job that keeps no boards to read. */
  storage: Storage | null;
  /**
   * True if the job searches the whole tree, so that its work can be estimated and its pace
   * measured. Any other job has a time limit instead.
   */
  isExhaustive: boolean;
}

/** A goal's kinds stand in the order of preference. */
export const JOB_KINDS: Record<JobKind, JobKindEntry> = {
  BOARDS: { goal: "ALL", storage: "BOARDS", isExhaustive: true },
  INDEX: { goal: "ALL", storage: "INDEX", isExhaustive: true },
  COUNT: { goal: "COUNT", storage: null, isExhaustive: true },
  ONE: { goal: "ONE", storage: null, isExhaustive: false },
};

export function kindsOf(goal: Goal): JobKind[] {
  return (Object.keys(JOB_KINDS) as JobKind[]).filter((kind) => JOB_KINDS[kind].goal === goal);
}
