// One board of a problem's list: by the cursor of the board before it, or else by its offset. Where
// the boards come from is the server's concern.

import type { ErrorLike } from "@apollo/client";
import { useApolloClient } from "@apollo/client/react";
import { useEffect } from "react";
import { problemToText } from "../../engine/queens/problem-text.js";
import type { Problem } from "../../engine/queens/problem.js";
import { counted, withCommas } from "../../engine/queens/wording.js";
import { codeOf } from "../client/errors.js";
import type { List } from "../client/list.js";
import { graphql } from "../generated/gql.js";
import type { BoardsQuery } from "../generated/graphql.js";
import { useStateFor } from "../state/keyed.js";
import type { ShownBoard } from "./board-on-show.js";

export const BOARDS = graphql(`
  query Boards($problem: ProblemInput!, $first: Int!, $after: String, $offset: BigInt) {
    solutions(problem: $problem, first: $first, after: $after, offset: $offset) {
      edges {
        index
        cursor
        node {
          columns
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);

interface Known {
  /** For a board's index, the cursor to go on from. The first board needs none. */
  cursors: ReadonlyMap<number, string | undefined>;
  board?: { index: number; columns: readonly number[] };
  /** Set once a page has come to the list's end. */
  length?: number;
}

/** The effort for one board. */
interface Attempt {
  /** Replies that came without the board. */
  misses: number;
  /** The user has asked to page on to it, however long that takes. */
  isInsistent?: boolean;
  error?: ErrorLike;
}

const MAX_PAGE = 1000;
/** Of a page's cursors, the last few are kept, for Previous. */
const KEPT_CURSORS = 50;
/** A page that a search leaves empty is about a second of the server's work. */
const MAX_EMPTY_PAGES = 10;

interface ListedBoard extends ShownBoard {
  /** A cursor from which the board on show comes first. */
  after?: string;
}

/** `position` counts from 1. Undefined unless `isWanted`. */
export function useListedBoard(
  problem: Problem,
  position: number,
  list: List | undefined,
  isWanted: boolean,
): ListedBoard | undefined {
  const client = useApolloClient();
  const [text, index] = [problemToText(problem), position - 1];
  const { isComplete = false, readyCount = 0 } = list ?? {};
  const isReady = index < readyCount;
  const [known, setKnown] = useStateFor<Known>(text, { cursors: new Map([[0, undefined]]) });
  const [attempt, setAttempt] = useStateFor<Attempt>(`${text} ${index} ${isReady}`, { misses: 0 });
  const { cursors, board } = known;
  const { misses, isInsistent, error } = attempt;

  const length = isComplete ? readyCount : known.length;
  const from = isInsistent && !isReady ? nearestStart(cursors, readyCount, index) : index;
  const isPaused = !isInsistent && misses >= (cursors.has(index) ? MAX_EMPTY_PAGES : 1);
  const isMissing = board?.index !== index && index < (length ?? Infinity);
  const isLoading = isWanted && isMissing && !isPaused && !error;

  useEffect(() => {
    if (!isLoading) return undefined;
    let isCurrent = true;
    const start = cursors.has(from) ? { after: cursors.get(from) } : { offset: String(from) };
    const variables = { problem, first: Math.min(index - from + 1, MAX_PAGE), ...start };
    const missed = { ...attempt, misses: misses + 1 };
    client.query({ query: BOARDS, variables, fetchPolicy: "no-cache" }).then(
      ({ data }) => {
        if (!isCurrent) return;
        const next = withPage(known, from, index, data!.solutions!);
        setKnown(next);
        setAttempt(next.board?.index === index ? { misses: 0 } : missed);
      },
      (error: ErrorLike) =>
        isCurrent && setAttempt(codeOf(error) === "NOT_SOLVED" ? { misses: 1 } : { misses, error }),
    );
    return () => void (isCurrent = false);
  }, [text, index, isLoading, misses]);

  if (!isWanted) return undefined;
  const place = { position, length, readyCount: isComplete || isReady ? readyCount : undefined };
  const name = `board ${withCommas(position)}`;
  if (board?.index === index) return { place, columns: board.columns, after: cursors.get(index) };
  if (!isMissing) return { place, message: endOfList(length!, position) };
  if (error) return { place, error, retry: () => setAttempt({ misses: 0 }) };
  if (isPaused && list) {
    const message = `A quick search does not reach ${name}. It will be shown once a job has it ready.`;
    return { place, message, retry: () => setAttempt({ misses: 0, isInsistent: true }) };
  }
  // The last board stays until the next has come, so that its queens slide into place.
  return {
    place: { ...place, position: board ? board.index + 1 : position },
    columns: board?.columns,
    message: from < index ? `Searching for ${name}: past ${withCommas(from)}…` : `Loading ${name}…`,
    isLoading: true,
  };
}

/** The last index up to `index` at which a page can start with no search. */
function nearestStart(cursors: Known["cursors"], readyCount: number, index: number): number {
  const starts = [...cursors.keys(), readyCount].filter((start) => start <= index);
  return starts.reduce((a, b) => Math.max(a, b));
}

function withPage(
  known: Known,
  from: number,
  index: number,
  { edges, pageInfo }: NonNullable<BoardsQuery["solutions"]>,
): Known {
  const end = from + edges.length;
  const cursors = new Map(known.cursors);
  for (const edge of edges.slice(-KEPT_CURSORS)) cursors.set(Number(edge.index) + 1, edge.cursor);
  if (pageInfo.endCursor) cursors.set(end, pageInfo.endCursor);
  // An offset may lie far past the end.
  const isAtEnd = !pageInfo.hasNextPage && (end > from || known.cursors.has(from));
  return {
    cursors,
    board: end > index ? { index, columns: edges.at(-1)!.node.columns } : known.board,
    length: isAtEnd ? end : known.length,
  };
}

function endOfList(length: number, position: number): string {
  if (length === 0) return "There is no solution.";
  return `There is no board ${withCommas(position)}: the list has ${counted(length, "board")}.`;
}
