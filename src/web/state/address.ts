// The address says what a view shows, so that it can be reloaded, shared and gone back to.

import { makeVar } from "@apollo/client";
import { useReactiveVar } from "@apollo/client/react";
import { storedVar } from "./stored.js";

export type Address = Record<string, string | undefined>;

/** Browsers refuse a page that rewrites its address many times a second. */
const THROTTLE_MS = 500;

const fromLocation = (): Address => Object.fromEntries(new URLSearchParams(location.search));

export const currentAddress = makeVar(fromLocation());
/** Where each view was left, for its tab to lead back there. */
export const lastAddresses = storedVar<Record<string, Address | undefined>>(
  "sessionStorage",
  "addresses",
  {},
);
let pendingWrite: number | undefined;

export function useAddress(): Address {
  return useReactiveVar(currentAddress);
}

export function hrefOf(address: Address): string {
  const entries = Object.entries(address).filter((entry): entry is [string, string] => !!entry[1]);
  // A problem's punctuation is safe in an address, and easier to read unescaped.
  return `?${new URLSearchParams(entries).toString().replace(/%(2C|3B|3D)/g, decodeURIComponent)}`;
}

/** Goes somewhere new. The Back button returns to here. */
export function navigate(address: Address): void {
  if (hrefOf(address) === hrefOf(currentAddress())) return;
  if (pendingWrite) write();
  history.pushState(null, "", hrefOf(address));
  show(address);
}

/** Changes part of the address, with no new entry in the history. */
export function amend(changes: Address, { throttled = false } = {}): void {
  show({ ...currentAddress(), ...changes });
  if (throttled) pendingWrite ??= setTimeout(write, THROTTLE_MS);
  else write();
}

function write(): void {
  clearTimeout(pendingWrite);
  pendingWrite = undefined;
  history.replaceState(null, "", hrefOf(currentAddress()));
}

function show(address: Address): void {
  lastAddresses({ ...lastAddresses(), [address.view ?? "solve"]: address });
  currentAddress(address);
}

show(currentAddress());
addEventListener("popstate", () => show(fromLocation()));
