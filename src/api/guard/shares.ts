// Connects callers to what they share. A resolver needs to know nothing of it: the services in its
// context already wait in its caller's turn.

import { type Claimant, FairShare } from "../../fair-share/fair-share.js";
import type { Services } from "../context.js";
import type { Caller } from "./caller.js";

/** A service that has this method is given to each request through it. */
interface SharedService {
  forCaller(caller: Claimant): unknown;
}

/** How many public requests start in one turn of the event loop, before callers take turns. */
const starts = new FairShare({ name: "the server", capacity: 4, canOverdraw: true });

export function claimantOf({ key, signal, budget }: Caller): Claimant {
  return { key, signal, isTrusted: !budget.isPublic };
}

/**
 * For memory, which a slow client can hold for long. Each of the admin's connections has a share of
 * its own, because on a server with no token every client is the admin.
 */
export function memoryClaimantOf({ key, signal, budget }: Caller): Claimant {
  return { key: budget.isPublic ? key : signal, signal, isTrusted: !budget.isPublic };
}

/** Spreads a burst of requests out, since parsing and validating them all would stop the server. */
export async function waitToStart(caller: Caller): Promise<void> {
  if (caller.budget.isPublic) setImmediate(await starts.take(claimantOf(caller)));
}

/** Returns the function that gives a caller its own view of `services`. */
export function shareServices(services: Services): (caller: Caller) => Services {
  const shared = Object.entries(services).filter(
    (entry): entry is [string, SharedService] =>
      typeof (entry[1] as Partial<SharedService>).forCaller === "function",
  );
  return (caller) => {
    const claimant = claimantOf(caller);
    const own: Services & Record<string, unknown> = { ...services };
    for (const [name, service] of shared) own[name] = service.forCaller(claimant);
    return own;
  };
}
