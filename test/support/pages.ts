import { createHash } from "node:crypto";

/** The SHA-256 of each size's CSV export, from a plain search. */
export const CSV_HASHES = {
  14: "a2e73376584a075bc2f11435198ddee0c2bfa3133e5fc84a87113e02b6e9a33a",
};

export const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

export const toCsv = (boards) => boards.map((board) => `${board.join(",")}\n`).join("");

const PARAMETERS = "$first: Int, $after: String, $last: Int, $before: String, $offset: BigInt";
const ARGUMENTS = "first: $first, after: $after, last: $last, before: $before, offset: $offset";
const PAGE = `{
  totalCount isComplete job { id storage }
  pageInfo { hasPreviousPage hasNextPage startCursor endCursor }
  edges { cursor index node { columns } }
}`;

export const PAGE_QUERY = `query ($problem: ProblemInput!, ${PARAMETERS}) {
  solutions(problem: $problem, ${ARGUMENTS}) ${PAGE}
}`;

const JOB_PAGE_QUERY = `query ($id: ID!, ${PARAMETERS}) {
  job(id: $id) { solutions(${ARGUMENTS}) ${PAGE} }
}`;

/** A function from paging arguments to a page of the problem. */
export const pagesOf = (server, problem) => (args) => server.get(PAGE_QUERY, { problem, ...args });

/** The same with no total, which only some lists have. */
export const FORWARD_QUERY = PAGE_QUERY.replace("totalCount", "");
export const forwardPagesOf = (server, problem) => (args) =>
  server.get(FORWARD_QUERY, { problem, ...args });

export const pagesOfJob = (server, id) => async (args) =>
  (await server.get(JOB_PAGE_QUERY, { id, ...args })).solutions;

export const boardsOn = (page) => page.edges.map(({ node }) => node.columns);

/** The usual client's loop. */
export async function allBoards(pages) {
  const boards = [];
  let pageInfo = { hasNextPage: true, endCursor: null };
  while (pageInfo.hasNextPage) {
    const page = await pages({ first: 1000, after: pageInfo.endCursor });
    boards.push(...boardsOn(page));
    pageInfo = page.pageInfo;
  }
  return boards;
}

/** An error's code and message, from a reply that must have one. */
export function refusalIn({ errors }) {
  expect(errors).toBeDefined();
  return { code: errors[0].extensions.code, message: errors[0].message };
}

export const refusal = (code, words) => ({ code, message: expect.stringMatching(words) });
