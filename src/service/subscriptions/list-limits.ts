import { overLimit } from "../../engine/queens/errors.js";

/** The database searches for each different list, so one public caller may have only so many. */
export const MAX_FILTERS_PER_CALLER = 20;
/** Guests at one address are one caller, but each sees its own jobs, so its list is another. This fits a classroom. */
export const MAX_LISTS_PER_CALLER = 200;

interface HeldList {
  filterKey: string;
  subscriptions: number;
}

/** Counts the different lists that each public caller follows. */
export class ListLimits {
  readonly #held = new Map<string, Map<string, HeldList>>();

  /** Throws the refusal, or returns how to let go. Lists that differ only in whose they are share a `filterKey`. */
  hold(callerKey: string, listKey: string, filterKey = ""): () => void {
    const lists = this.#held.get(callerKey) ?? new Map<string, HeldList>();
    if (!lists.has(listKey)) requireRoom([...lists.values()], filterKey);
    const list = lists.get(listKey) ?? { filterKey, subscriptions: 0 };
    list.subscriptions++;
    this.#held.set(callerKey, lists.set(listKey, list));
    return () => {
      if (--list.subscriptions === 0) lists.delete(listKey);
      if (lists.size === 0) this.#held.delete(callerKey);
    };
  }
}

function requireRoom(lists: HeldList[], filterKey: string): void {
  if (new Set(lists.map((list) => list.filterKey)).add(filterKey).size > MAX_FILTERS_PER_CALLER) {
    throw overLimit(
      `The limit is ${MAX_FILTERS_PER_CALLER} different job lists at once. End one first.`,
    );
  }
  if (lists.length >= MAX_LISTS_PER_CALLER) {
    throw overLimit(
      `The limit is ${MAX_LISTS_PER_CALLER} lists at once for one user, or for all the guests at one address. End one first.`,
    );
  }
}
