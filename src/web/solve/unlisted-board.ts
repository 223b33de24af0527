// What stands on the board of a problem that has no list to read.

import type { Problem } from "../../engine/queens/problem.js";
import { isImpossibleSize } from "../../engine/queens/rule-sets.js";
import { counted } from "../../engine/queens/wording.js";
import { isLive, type Job } from "../client/job.js";
import type { Goal } from "../generated/graphql.js";
import type { ShownBoard } from "./board-on-show.js";

export function whyNoBoards({ n, rules, symmetry }: Problem): string | undefined {
  if (isImpossibleSize(rules, n)) {
    const nearest = [n - 1, n - 2, n - 3].find(
      (size) => size > 1 && !isImpossibleSize(rules, size),
    );
    return `There is no solution. These rules need a size that neither 2 nor 3 divides, such as ${nearest ?? 5}.`;
  }
  // A quarter turn takes queens round in fours, and only the centre square stays where it is.
  if (symmetry !== "QUARTER_TURN" || n % 4 < 2) return undefined;
  const nearest = n % 4 === 2 ? n - 1 : n + 1;
  return `There is no solution. A quarter turn needs a multiple of 4, or one more, such as size ${nearest}.`;
}

export function boardOfJob(
  job: Job | null | undefined,
  goal: Goal,
  isLoading: boolean,
): ShownBoard {
  if (goal === "ALL")
    return {
      message: "This size is too large to list. Press Random to look for a board.",
    };
  if (isLoading) return { message: "Loading…", isLoading };
  if (!job)
    return { message: goal === "COUNT" ? "Press Solve to count." : "Press Solve to find a board." };
  if (job.board) return { columns: job.board.columns };
  if (isLive(job)) return { message: goal === "COUNT" ? "Counting…" : "Searching…" };
  if (job.status !== "COMPLETED") return { message: "The job has stopped." };
  if (job.outcome === "UNKNOWN") return { message: "The search ran out of time." };
  const isEmpty = job.outcome === "UNSOLVABLE";
  return { message: isEmpty ? "There is no solution." : counted(job.solutionCount, "solution") };
}
