// Connects callers to what they share. A resolver needs to know nothing of it: the services in its
// context already wait in its caller's turn.

import type { Claimant } from "../../fair-share/fair-share.js";
import type { Caller } from "./caller.js";

export function claimantOf({ key, signal, budget }: Caller): Claimant {
  return { key, signal, isTrusted: !budget.isPublic };
}
