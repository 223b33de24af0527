import type { ErrorLike } from "@apollo/client";
import { useEffect, useState } from "react";

export interface Page<Node> {
  nodes: readonly Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export interface Pages<Node> {
  /** Those of every page so far. */
  nodes: readonly Node[];
  hasMore: boolean;
  /** How many pages in a row have come back empty. */
  emptyPages: number;
  error?: ErrorLike;
}

interface State<Node> extends Pages<Node> {
  key: string;
  after: string | null;
}

/**
 * Reads a forward-only connection from its start, for as long as `wantsMore` says so. A new `key`
 * starts a new list. The nodes stay out of Apollo's cache, which is slow with many thousands.
 */
export function usePages<Node>(
  key: string,
  load: (after: string | null, nodeCount: number) => Promise<Page<Node>>,
  wantsMore: (pages: Pages<Node>) => boolean,
): Pages<Node> & { retry: () => void } {
  const start: State<Node> = { key, nodes: [], hasMore: true, emptyPages: 0, after: null };
  const [saved, setSaved] = useState(start);
  const state = saved.key === key ? saved : start;
  const isWanted = state.hasMore && !state.error && wantsMore(state);

  useEffect(() => {
    if (!isWanted) return undefined;
    let isCurrent = true;
    load(state.after, state.nodes.length).then(
      ({ nodes, pageInfo }) =>
        isCurrent &&
        setSaved({
          key,
          nodes: state.nodes.concat(nodes),
          hasMore: pageInfo.hasNextPage,
          emptyPages: nodes.length === 0 ? state.emptyPages + 1 : 0,
          after: pageInfo.endCursor,
        }),
      (error: ErrorLike) => isCurrent && setSaved({ ...state, error }),
    );
    return () => void (isCurrent = false);
  }, [key, state.after, isWanted]);

  return { ...state, retry: () => setSaved({ ...state, emptyPages: 0, error: undefined }) };
}

/** `value`, or while that is loading, the last one that came under the same key. */
export function useLatest<Value>(key: string, value: Value | undefined): Value | undefined {
  const [latest, setLatest] = useState({ key, value });
  const isNew = latest.key !== key || (value !== undefined && value !== latest.value);
  if (isNew) setLatest({ key, value });
  return isNew ? value : latest.value;
}
