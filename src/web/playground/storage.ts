// What GraphiQL keeps between visits. Headers hold tokens, so they are never part of it. GraphiQL's
// `shouldPersistHeaders` is not enough: its history stores them all the same.

import type { GraphiQLProps } from "graphiql";

const PREFIX = "graphiql:";
const TABS = `${PREFIX}tabState`;
const OFFERED = `${PREFIX}offeredExamples`;
const JOB = `${PREFIX}solvedJob`;
const HOLD_HEADERS = ["tabState", "queries", "favorites"].map((name) => PREFIX + name);

function setItem(key: string, text: string): void {
  if (key === `${PREFIX}headers`) return localStorage.removeItem(key);
  const dropHeaders = (name: string, value: unknown): unknown =>
    name === "headers" ? null : value;
  const kept = HOLD_HEADERS.includes(key) ? JSON.stringify(JSON.parse(text, dropHeaders)) : text;
  localStorage.setItem(key, kept);
}

const ownKeys = (): string[] => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));

interface StoredJob {
  id: string;
  /** Watch has had this id, so any other that it holds now is the user's own. */
  isGiven: boolean;
}

/** The job that was last started. */
export const storedJob = {
  read: (): StoredJob | null => JSON.parse(localStorage.getItem(JOB) ?? "null") as StoredJob | null,
  write: (job: StoredJob): void => localStorage.setItem(JOB, JSON.stringify(job)),
};

interface StoredTabs {
  tabs?: { title: string; query: string | null; variables: string | null }[];
  activeTabIndex?: number;
}

const storedTabs = (): StoredTabs => JSON.parse(localStorage.getItem(TABS) ?? "{}") as StoredTabs;

/**
 * GraphiQL stores the editors' texts apart from its tabs, and at other moments. If a reload comes
 * between the two, it opens the texts as one more tab.
 */
function matchEditorsToTab(): void {
  const { tabs, activeTabIndex = 0 } = storedTabs();
  const active = tabs?.[activeTabIndex];
  if (!active) return;
  localStorage.setItem(`${PREFIX}query`, active.query ?? "");
  localStorage.setItem(`${PREFIX}variables`, active.variables ?? "");
}

/**
 * GraphiQL shows its default tabs only on a first visit, so a returning visitor would never see a
 * new example. Each is added once, and one that was then closed stays closed.
 */
function addNewExamples(examples: { query: string }[]): void {
  const tabs = examples.map(({ query }) => {
    const title = /^\w+ (\w+)/m.exec(query)![1];
    const blanks = { variables: null, headers: null, operationName: null, response: null };
    return { id: `example-${title}`, title, query, ...blanks };
  });
  const offered = localStorage.getItem(OFFERED)?.split(",") ?? [];
  localStorage.setItem(OFFERED, tabs.map(({ title }) => title).join(","));

  const state = storedTabs();
  if (!state.tabs) return;
  const known = new Set([...offered, ...state.tabs.map(({ title }) => title)]);
  state.tabs.push(...tabs.filter(({ title }) => !known.has(title)));
  localStorage.setItem(TABS, JSON.stringify(state));
}

export function createStorage(examples: { query: string }[]): GraphiQLProps["storage"] {
  addNewExamples(examples);
  matchEditorsToTab();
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
