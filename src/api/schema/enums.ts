import { registerEnumType } from "type-graphql";
import { ERROR_CODES } from "../../engine/queens/errors.js";
import { EXPORT_FORMATS } from "../../engine/queens/formats.js";
import { GOALS, STORAGES } from "../../engine/queens/goals.js";
import { RULE_SETS } from "../../engine/queens/rule-sets.js";

type Described = string | { description: string };

/** Registers an enum whose values are their own names. */
export function defineEnum<Value extends string>(
  name: string,
  description: string,
  values: Record<Value, Described>,
): Record<Value, Value> {
  const entries = Object.entries<Described>(values);
  const enumeration = Object.fromEntries(entries.map(([value]) => [value, value]));
  const valuesConfig = Object.fromEntries(
    entries.map(([value, entry]) => [
      value,
      { description: typeof entry === "string" ? entry : entry.description },
    ]),
  );
  registerEnumType(enumeration, { name, description, valuesConfig });
  return enumeration as Record<Value, Value>;
}

export const RulesEnum = defineEnum("Rules", "When two queens attack each other.", RULE_SETS);

export const GoalEnum = defineEnum("Goal", "What a job finds out.", GOALS);

export const StorageEnum = defineEnum("Storage", "What a job with the goal ALL keeps.", STORAGES);

export const ExportFormatEnum = defineEnum(
  "ExportFormat",
  "How a file writes boards.",
  EXPORT_FORMATS,
);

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

export const ErrorCodeEnum = defineEnum("ErrorCode", "Why a request was refused.", ERROR_CODES);

export const ConflictKindEnum = defineEnum("ConflictKind", "The rule that is broken.", {
  ROW: "Two queens share a row.",
  COLUMN: "Two queens share a column.",
  DIAGONAL:
    "Two queens share a diagonal, which under TOROIDAL wraps around the edges. Under NO_TOUCH: they touch at a corner.",
  KNIGHT_MOVE: "Under SUPERQUEEN, two queens are a knight's move apart.",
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
