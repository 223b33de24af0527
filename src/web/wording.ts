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
