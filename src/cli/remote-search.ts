// What a server can search for on the spot, with no job. Release 0.1.0 has neither query.

import type { BoardRun } from "../engine/queens/board.js";
import type { ProblemInput } from "../engine/queens/problem.js";
import type { ApiClient } from "./api-client.js";

const FEATURES = `{ limits { maxPageSize } __type(name: "Query") { fields { name } } }`;
const SEARCH = `query ($problem: ProblemInput!, $first: Int!, $after: String) {
  page: searchSolutions(problem: $problem, first: $first, after: $after) {
    nodes { columns }
    pageInfo { hasNextPage endCursor }
  }
}`;
const RANDOM_BOARD = `query ($problem: ProblemInput!, $seed: String) {
  board: randomBoard(problem: $problem, seed: $seed) { columns }
}`;

interface Features {
  limits: { maxPageSize: number };
  __type: { fields: { name: string }[] };
}

interface Page {
  nodes: { columns: number[] }[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export interface ServerFeatures {
  maxPageSize: number;
  queries: string[];
}

export async function featuresOf(api: ApiClient): Promise<ServerFeatures> {
  const { limits, __type } = await api.request<Features>(FEATURES, {});
  return { maxPageSize: limits.maxPageSize, queries: __type.fields.map(({ name }) => name) };
}

/** The first `limit` boards, a page at a time. A page may be empty. */
export async function* searchRemotely(
  api: ApiClient,
  problem: ProblemInput,
  limit: number,
  pageSize: number,
): AsyncGenerator<BoardRun> {
  let after: string | null = null;
  for (let remaining = limit; remaining > 0;) {
    const first = Math.min(pageSize, remaining);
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
  if (!(await featuresOf(api)).queries.includes("randomBoard")) {
    throw new Error("The server's release is too old for --random. Leave out --url.");
  }
  type Reply = { board: { columns: number[] } | null };
  const { board } = await api.request<Reply>(RANDOM_BOARD, { problem, seed });
  return board?.columns ?? null;
}
