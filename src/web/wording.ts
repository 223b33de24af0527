import { counted } from "../queens/counts.js";
import type { Problem } from "../queens/problem.js";
import type { Goal, JobStatus } from "./generated/graphql.js";

export const GOALS: Record<Goal, string> = {
  ALL: "Every board",
  COUNT: "Count only",
  ONE: "Any one",
};

export const STATUSES: Record<JobStatus, string> = {
  QUEUED: "Queued",
  RUNNING: "Running",
  COMPLETED: "Completed",
  FAILED: "Failed",
  CANCELLED: "Cancelled",
};

export function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export function describeProblem(problem: Problem): string {
  const parts = [
    counted(problem.n, "queen"),
    problem.queens.length > 0 && `${problem.queens.length} placed`,
    problem.blocked.length > 0 && `${counted(problem.blocked.length, "square")} blocked`,
    problem.regions && "regions",
    problem.rules === "NO_TOUCH" && "no-touch rules",
    problem.fundamental && "fundamental",
  ];
  return parts.filter(Boolean).join(", ");
}
