import { registerEnumType } from "type-graphql";

/** Registers an enum whose values are their own names. */
function defineEnum<Value extends string>(
  name: string,
  description: string,
  values: Record<Value, string>,
): Record<Value, Value> {
  const entries = Object.entries<string>(values);
  const enumeration = Object.fromEntries(entries.map(([value]) => [value, value]));
  const valuesConfig = Object.fromEntries(
    entries.map(([value, description]) => [value, { description }]),
  );
  registerEnumType(enumeration, { name, description, valuesConfig });
  return enumeration as Record<Value, Value>;
}

export const RulesEnum = defineEnum("Rules", "When two queens attack each other.", {
  CLASSIC: "No two queens share a row, a column or a diagonal.",
  NO_TOUCH:
    "No two queens share a row or a column, or touch at a corner: the rule of the Queens region game.",
});

export const GoalEnum = defineEnum("Goal", "What a job finds out.", {
  ALL: "Every solution, to page through and export.",
  COUNT: "Only how many solutions there are.",
  ONE: "Any one solution, for boards too large to search in full.",
});
export type Goal = keyof typeof GoalEnum;

export const StorageEnum = defineEnum("Storage", "What a job with the goal ALL keeps.", {
  BOARDS: "Every board is stored.",
  INDEX: "Only counts are stored, and a page is solved again when it is read.",
});
export type Storage = keyof typeof StorageEnum;

export const JobStatusEnum = defineEnum("JobStatus", "Where a job is in its life.", {
  QUEUED: "Waiting for a worker.",
  RUNNING: "Workers have started on it.",
  COMPLETED: "Finished, or at the time limit of the goal ONE. Final.",
  FAILED: "Stopped by an error. Final, until `solve` resumes it.",
  CANCELLED: "Stopped by `cancelJob`. Final, until `solve` resumes it.",
});

export const OutcomeEnum = defineEnum("Outcome", "Whether a problem has a solution.", {
  SOLVABLE: "A solution was found.",
  UNSOLVABLE: "The whole search ended with no solution.",
  UNKNOWN: "Not known yet, or the search reached its time limit.",
});

export const ExportFormatEnum = defineEnum("ExportFormat", "How a file writes boards.", {
  JSON: "One array of boards, each an array of rows: LeetCode 51's answer.",
  JSONL: "One board a line, as an array of rows.",
  CSV: "One board a line, as columns joined by commas, with no header.",
  FEN: "One board a line, in Forsyth-Edwards notation.",
});

export const ErrorCodeEnum = defineEnum("ErrorCode", "Why a request was refused.", {
  BAD_USER_INPUT: "An argument makes no sense.",
  LIMIT_EXCEEDED: "The request passes a limit, which the message names.",
  NOT_FOUND: "There is no such job.",
  NOT_SOLVED: "The answer needs a job that has not been run, or has not come that far.",
  FORBIDDEN: "The caller may not do this.",
  RATE_LIMITED: "The caller has sent too much, and must wait.",
  TIMED_OUT: "The work passed the deadline for one request.",
  UNAVAILABLE: "Something that the server needs is down. Try again.",
  INTERNAL_SERVER_ERROR: "A fault in the server. The message has an id that is also in its log.",
});

export const ConflictKindEnum = defineEnum("ConflictKind", "The rule that is broken.", {
  ROW: "Two queens share a row.",
  COLUMN: "Two queens share a column.",
  DIAGONAL: "Two queens share a diagonal or, under NO_TOUCH, touch at a corner.",
  REGION: "Two queens share a region.",
  BLOCKED: "A queen stands on a blocked square.",
});

export const HintActionEnum = defineEnum("HintAction", "What a hint suggests.", {
  PLACE: "Put a queen on the square.",
  REMOVE: "Take back the move on the square.",
});

export const PuzzleKindEnum = defineEnum("PuzzleKind", "What makes a puzzle's solution unique.", {
  PLACED_QUEENS: "Some queens are given.",
  BLOCKED_SQUARES: "Some squares must stay empty.",
  REGIONS: "Each of n connected regions holds one queen, under the NO_TOUCH rules.",
});
