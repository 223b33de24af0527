import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { gql } from "@apollo/client";
import fc from "fast-check";
import { generateKeyPair } from "jose";
import { asyncScheduler, filter, firstValueFrom, lastValueFrom, map, observeOn, tap } from "rxjs";
import { oracle } from "../support/oracle.js";
import { SEED } from "../support/problems.js";
import { createStorage, startApi } from "../support/server.js";
import { signJwt } from "../support/tokens.js";

const BOARDS = gql`
  query Boards($n: Int!, $offset: BigInt, $after: String) {
    solutions(problem: { n: $n }, offset: $offset, first: 100, after: $after) {
      edges {
        cursor
        index
        node {
          rows
        }
      }
      nodes {
        rows
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`;

const PAGE = (selection) => gql`
  query ($first: Int, $after: String, $last: Int, $before: String, $offset: BigInt) {
    solutions(
      problem: { n: 8 }, first: $first, after: $after, last: $last, before: $before, offset: $offset
    ) { ${selection} }
  }
`;
const PAGE_INFO = "pageInfo { hasPreviousPage hasNextPage startCursor endCursor }";
const columnsOf = ({ nodes }) => nodes.map(({ columns }) => columns);

const forward = ({ pageInfo }) => pageInfo.hasNextPage && { after: pageInfo.endCursor };

/** Calls `fetchMore` for as long as `next` gives variables. Returns what the app then shows. */
function readAll(client, variables, { query = BOARDS, next = forward } = {}) {
  const boards = client.watchQuery({ query, variables });
  const lists = boards.pipe(
    filter(({ loading }) => !loading),
    map(({ data }) => (data.job ?? data).solutions),
    tap((list) => next(list) && boards.fetchMore({ variables: next(list) })),
    // Apollo throws if its reader leaves while it hands over a result.
    observeOn(asyncScheduler),
  );
  return firstValueFrom(lists.pipe(filter((list) => !next(list))));
}

export function apolloTests(server, recipes) {
  let createApollo;
  beforeAll(async () => void ({ createApollo } = await recipes.load("apollo.mjs")));

  test("the paging recipe prints the number of boards", async () => {
    expect(await recipes.run("apollo-pages.mjs").output).toEqual(["724"]);
  });

  test.each(["REGIONS", "PLACED_QUEENS", "BLOCKED_SQUARES"])(
    "the problem of a %s puzzle can be sent back as it came",
    async (kind) => {
      const client = createApollo();
      const PUZZLE = gql`{
        puzzle(n: 6, kind: ${kind}, seed: "a") {
          problem { n rules regions queens { row column } blocked { row column } }
        }
      }`;
      const { problem } = (await client.query({ query: PUZZLE })).data.puzzle;
      expect(problem.__typename).toBe("Problem");
      const query = "query ($problem: ProblemInput!) { analyze(problem: $problem) { outcome } }";
      const replies = await Promise.all([
        client.query({ query: gql(query), variables: { problem } }),
        ...["ws", "sse"].map((transport) => server.send(query, { problem }, transport)),
      ]);
      expect(replies.map(({ data }) => data.analyze.outcome)).toEqual(Array(3).fill("SOLVABLE"));
    },
  );

  test("fetchMore gathers the edges and the nodes of all of n=10", async () => {
    const { edges, nodes } = await readAll(createApollo(), { n: 10 });
    const expected = await server.get("{ solveNQueens(n: 10) }");
    expect(edges.map(({ node }) => node.rows)).toEqual(expected);
    expect(nodes.map(({ rows }) => rows)).toEqual(expected);
  });

  test("fetchMore gathers pages of any size, backward too", async () => {
    const [client, query] = [createApollo(), PAGE(`nodes { columns } ${PAGE_INFO}`)];
    const larger = (list) => forward(list) && { ...forward(list), first: 40 };
    const backward = ({ pageInfo }) => pageInfo.hasPreviousPage && { before: pageInfo.startCursor };
    const lists = [
      await readAll(client, { first: 3 }, { query, next: larger }),
      await readAll(client, { last: 30 }, { query, next: backward }),
    ];
    lists.push(client.cache.readQuery({ query, variables: { first: 3 } }).solutions);
    expect(lists.map(columnsOf)).toEqual(Array(3).fill(oracle({ n: 8 })));
  });

  test.each([
    "solutions: searchSolutions(problem: { n: 8 }, first: 40, after: $after) { PAGE }",
    'job(id: "ID") { id solutions(first: 40, after: $after) { PAGE } }',
  ])("fetchMore gathers %s", async (field) => {
    const { id } = await server.solve({ n: 8 });
    const page = "nodes { columns } pageInfo { hasNextPage endCursor }";
    const query = gql(
      `query ($after: String) { ${field.replace("PAGE", page).replace("ID", id)} }`,
    );
    expect(columnsOf(await readAll(createApollo(), {}, { query }))).toEqual(oracle({ n: 8 }));
  });

  test("whatever the cache holds, a new query gets the server's reply", async () => {
    const { edges } = await server.get("{ solutions(problem: { n: 8 }) { edges { cursor } } }");
    const [size, cursor] = [fc.nat(4), fc.nat(6).map((index) => edges[index].cursor)];
    const queries = fc.tuple(
      fc.constantFrom(
        "totalCount",
        "totalCount edges { index node { columns } }",
        `nodes { columns } edges { cursor } ${PAGE_INFO}`,
      ),
      fc.record(
        { first: size, last: size, after: cursor, before: cursor, offset: size.map(String) },
        { requiredKeys: [] },
      ),
    );
    const inTurn = (...pages) => [pages.map((page) => ["totalCount edges { index }", page])];
    await fc.assert(
      fc.asyncProperty(fc.uniqueArray(queries, { selector: JSON.stringify }), async (asked) => {
        const client = createApollo();
        for (const [selection, variables] of asked) {
          const request = { query: PAGE(selection), variables };
          const { data } = await client.query(request);
          expect(data).toEqual((await client.query({ ...request, fetchPolicy: "no-cache" })).data);
        }
      }),
      { seed: SEED, numRuns: 12, examples: [inTurn({ first: 0 }, { first: 3 }, { last: 3 })] },
    );
  });

  test("each problem and each offset has a list of its own", async () => {
    const client = createApollo();
    const fromOffset = await readAll(client, { n: 9, offset: "200" });
    expect(fromOffset.edges.map(({ index }) => Number(index))).toEqual(
      Array.from({ length: 152 }, (_, i) => 200 + i),
    );
    expect((await readAll(client, { n: 9 })).edges).toHaveLength(352);
    expect((await readAll(client, { n: 6 })).edges).toHaveLength(4);
  });

  test("the recipe retries while the server answers 503", async () => {
    const keys = http.createServer((_request, response) => response.writeHead(500).end());
    await once(keys.listen(0, "127.0.0.1"), "listening");
    const storage = await createStorage();
    const QUEENSIDE_JWKS_URL = `http://127.0.0.1:${keys.address().port}`;
    const jwt = { QUEENSIDE_JWKS_URL, QUEENSIDE_JWT_ISSUER: "*", QUEENSIDE_JWT_AUDIENCE: "*" };
    const other = await startApi({ ...storage.env, ...jwt }, ["--no-worker"]);
    const source = fs.readFileSync(`${recipes.folder}/apollo.mjs`, "utf8");
    recipes.write("other.mjs", source.replace("uri: ENDPOINT", `uri: "${other.url}/graphql"`));
    // A JWT gets 503 while the keys are out of reach. The third attempt goes without one.
    const { privateKey } = await generateKeyPair("ES256");
    const tokens = Array(2).fill(await signJwt({ sub: "a" }, privateKey, { alg: "ES256" }));
    try {
      const client = (await recipes.load("other.mjs")).createApollo(() => tokens.pop());
      expect((await client.query({ query: gql("{ solveNQueens(n: 1) }") })).data).toEqual({
        solveNQueens: [["Q"]],
      });
      expect(tokens).toEqual([]);
    } finally {
      keys.close();
      await other.stop().then(storage.dispose);
    }
  });

  test("a subscription updates the job in the cache", async () => {
    const client = createApollo();
    const fragment = gql`
      fragment State on Job {
        id
        status
        solutionCount
      }
    `;
    const { data } = await client.mutate({
      mutation: gql`
        mutation {
          solve(input: { problem: { n: 13 } }) {
            job {
              ...State
            }
          }
        }
        ${fragment}
      `,
    });
    const { job } = data.solve;
    const cached = () => client.readFragment({ id: client.cache.identify(job), fragment });
    expect(cached().status).toBe("QUEUED");

    const query = gql`
      subscription ($id: ID!) {
        jobProgress(id: $id) {
          ...State
        }
      }
      ${fragment}
    `;
    await lastValueFrom(client.subscribe({ query, variables: { id: job.id } }));
    expect(cached()).toMatchObject({ status: "COMPLETED", solutionCount: "73712" });
  });
}
