// The jobs that this tab has lately cancelled. The server no longer counts them as the caller's, so
// only this list can lead back to one that was cancelled by mistake.

import { useReactiveVar } from "@apollo/client/react";
import { token } from "../client/apollo.js";
import type { JobSummaryFragment } from "../generated/graphql.js";
import { storedVar } from "./stored.js";

export interface Cancel extends Pick<JobSummaryFragment, "id" | "createdAt"> {
  /** False where the admin cancelled someone else's job. */
  wasMine: boolean;
  /** The job's own, if this cancel stopped it. Null if it went on, and undefined until the reply. */
  finishedAt?: JobSummaryFragment["finishedAt"];
}

const MAX_CANCELS = 5;

/** The latest first, each with the token that was typed in at the time. */
const cancels = storedVar<(Cancel & { by: string })[]>("sessionStorage", "cancels", []);

const allBut = (id: string) => cancels().filter((other) => other.id !== id);

export function useCancels(): Cancel[] {
  return useReactiveVar(cancels).filter(({ by }) => by === token());
}

export function rememberCancel(cancel: Cancel): void {
  cancels([{ ...cancel, by: token() }, ...allBut(cancel.id)].slice(0, MAX_CANCELS));
}

export function completeCancel(id: string, finishedAt: Cancel["finishedAt"]): void {
  cancels(cancels().map((cancel) => (cancel.id === id ? { ...cancel, finishedAt } : cancel)));
}

export function forgetCancel(id: string): void {
  cancels(allBut(id));
}
