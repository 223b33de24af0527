// The explorer's names for the API's values.

import type { Goal, JobStatus, Rules } from "./generated/graphql.js";

export const GOALS: Record<Goal, string> = {
  ALL: "Every board",
  COUNT: "Count only",
  ONE: "Any one",
};

export const RULES: Record<Rules, string> = {
  CLASSIC: "Classic",
  TOROIDAL: "Toroidal",
  SUPERQUEEN: "Superqueen",
  NO_TOUCH: "No touch",
};

export const STATUSES: Record<JobStatus, string> = {
  QUEUED: "Queued",
  RUNNING: "Running",
  COMPLETED: "Completed",
  FAILED: "Failed",
  CANCELLED: "Cancelled",
};

/** A server's message, with each goal called what its button is called. */
export function inPlainWords(message: string): string {
  return message.replace(
    /(?<!["\w])(ALL|COUNT|ONE)(?!["\w])/g,
    (goal) => `“${GOALS[goal as Goal]}”`,
  );
}

const BYTE_UNITS = ["bytes", "kB", "MB", "GB", "TB", "PB"];

/** Such as "16 bytes" or "33 GB". */
export function fileSize(bytes: number): string {
  const rounded = Number(bytes.toPrecision(bytes < 1000 ? 3 : 2));
  const power = Math.min(Math.floor(Math.log10(rounded || 1) / 3), BYTE_UNITS.length - 1);
  return `${rounded / 1000 ** power} ${BYTE_UNITS[power]}`;
}

/** Such as "3:07". */
export function clock(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
