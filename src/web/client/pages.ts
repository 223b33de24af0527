import type { ErrorLike } from "@apollo/client";
import { useEffect } from "react";
import { useStateFor } from "../state/keyed.js";

export interface Page<Node> {
  nodes: readonly Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export interface Pages<Node> {
  /** Those of every page so far. */
  nodes: readonly Node[];
  hasMore: boolean;
  error?: ErrorLike;
}

interface State<Node> extends Pages<Node> {
  after: string | null;
}

/**
 * Reads a forward-only connection from its start, for as long as `wantsMore` says so. A new `key`
 * starts a new list. The nodes stay out of Apollo's cache, which is slow with many thousands.
 */
export function usePages<Node>(
  key: string,
  load: (after: string | null) => Promise<Page<Node>>,
  wantsMore: (pages: Pages<Node>) => boolean,
): Pages<Node> & { retry: () => void } {
  const [state, setState] = useStateFor<State<Node>>(key, {
    nodes: [],
    hasMore: true,
    after: null,
  });
  const isWanted = state.hasMore && !state.error && wantsMore(state);

  useEffect(() => {
    if (!isWanted) return undefined;
    let isCurrent = true;
    load(state.after).then(
      ({ nodes, pageInfo }) =>
        isCurrent &&
        setState({
          nodes: state.nodes.concat(nodes),
          hasMore: pageInfo.hasNextPage,
          after: pageInfo.endCursor,
        }),
      (error: ErrorLike) => isCurrent && setState({ ...state, error }),
    );
    return () => void (isCurrent = false);
  }, [key, state.after, isWanted]);

  return { ...state, retry: () => setState({ ...state, error: undefined }) };
}
