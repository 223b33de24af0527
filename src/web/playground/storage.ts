// What GraphiQL keeps between visits. Headers hold tokens, so they are never part of it. GraphiQL's
// `shouldPersistHeaders` is not enough: its history stores them all the same.

import type { GraphiQLProps } from "graphiql";

const PREFIX = "graphiql:";
const HOLD_HEADERS = ["tabState", "queries", "favorites"].map((name) => PREFIX + name);

function setItem(key: string, text: string): void {
  if (key === `${PREFIX}headers`) return localStorage.removeItem(key);
  const dropHeaders = (name: string, value: unknown): unknown =>
    name === "headers" ? null : value;
  const kept = HOLD_HEADERS.includes(key) ? JSON.stringify(JSON.parse(text, dropHeaders)) : text;
  localStorage.setItem(key, kept);
}

const ownKeys = (): string[] => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));

/** Also removes the headers that an earlier release stored. */
export function createStorage(): GraphiQLProps["storage"] {
  for (const key of ownKeys()) setItem(key, localStorage.getItem(key)!);
  return {
    setItem,
    getItem: (key) => localStorage.getItem(key),
    removeItem: (key) => localStorage.removeItem(key),
    clear: () => ownKeys().forEach((key) => localStorage.removeItem(key)),
    get length() {
      return ownKeys().length;
    },
  };
}
