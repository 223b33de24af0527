// The address holds the whole view, so that it can be reloaded and shared.

import { useSyncExternalStore } from "react";
import { plainProblem, type Problem } from "../queens/problem.js";
import { problemFromText } from "../queens/problem-text.js";

type Name = "view" | "problem" | "goal" | "job" | "board" | "show" | "n" | "seed" | "moves";
export type Address = Partial<Record<Name, string>>;

const read = (search: string): Address => Object.fromEntries(new URLSearchParams(search));

export function hrefOf(address: Address): string {
  const search = new URLSearchParams(Object.entries(address).filter(([, value]) => value));
  // A problem's punctuation is safe in an address, and easier to read unescaped.
  return `?${search.toString().replace(/%(2C|3B|3D)/g, decodeURIComponent)}`;
}

/** Opens another view. The back button returns to this one. */
export function navigate(address: Address): void {
  history.pushState(null, "", hrefOf(address));
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Changes part of this view. */
export function amend(changes: Address): void {
  history.replaceState(null, "", hrefOf({ ...read(location.search), ...changes }));
  dispatchEvent(new PopStateEvent("popstate"));
}

function subscribe(onChange: () => void): () => void {
  addEventListener("popstate", onChange);
  return () => removeEventListener("popstate", onChange);
}

export function useAddress(): Address {
  return read(useSyncExternalStore(subscribe, () => location.search));
}

export function problemIn(address: Address): Problem {
  return problemFromText(address.problem ?? "") ?? plainProblem(8);
}

export function wholeNumberIn(text: string | undefined, fallback: number): number {
  return /^[1-9]\d{0,14}$/.test(text ?? "") ? Number(text) : fallback;
}
