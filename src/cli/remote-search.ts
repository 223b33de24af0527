// What a server can search for on the spot, with no job.

import type { BoardRun } from "../engine/queens/board.js";
import type { ProblemInput } from "../engine/queens/problem.js";
import { MAX_PAGE_SIZE } from "../engine/queens/relay.js";
import type { ApiClient } from "./api-client.js";

const SEARCH = `query ($problem: ProblemInput!, $first: Int!, $after: String) {
  page: searchSolutions(problem: $problem, first: $first, after: $after) {
    nodes { columns }
    pageInfo { hasNextPage endCursor }
  }
}`;
const RANDOM_BOARD = `query ($problem: ProblemInput!, $seed: String) {
  board: randomBoard(problem: $problem, seed: $seed) { columns }
}`;

interface Page {
  nodes: { columns: number[] }[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

/** The first `limit` boards, a page at a time. A page may be empty. */
export async function* searchRemotely(
  api: ApiClient,
  problem: ProblemInput,
  limit: number,
): AsyncGenerator<BoardRun> {
  let after: string | null = null;
  for (let remaining = limit; remaining > 0;) {
    const first = Math.min(MAX_PAGE_SIZE, remaining);
    const { page }: { page: Page } = await api.request(SEARCH, { problem, first, after });
    yield Uint8Array.from(page.nodes.flatMap(({ columns }) => columns));
    if (!page.pageInfo.hasNextPage) return;
    remaining -= page.nodes.length;
    after = page.pageInfo.endCursor;
  }
}

export async function remoteRandomBoard(
  api: ApiClient,
  problem: ProblemInput,
  seed?: string,
): Promise<number[] | null> {
  type Reply = { board: { columns: number[] } | null };
  const { board } = await api.request<Reply>(RANDOM_BOARD, { problem, seed });
  return board?.columns ?? null;
}
