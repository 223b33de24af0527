import { useServer } from "../support/server.js";

const server = useServer();

const CACHED = "public, max-age=604800";

const get = (query, { headers, ...parameters } = {}) =>
  fetch(`${server.url}/graphql?${new URLSearchParams({ query, ...parameters })}`, { headers });

async function policyOf(query, parameters) {
  const response = await get(query, parameters);
  expect((await response.json()).errors).toBeUndefined();
  return response.headers.get("cache-control");
}

const page = (fields, problem = "n: 6") => `solutions(problem: { ${problem} }) { ${fields} }`;

test.each([
  page("totalCount isComplete squareFrequency nodes { rows } pageInfo { endCursor }"),
  page("__typename edges { cursor node { queens { row } } }", "n: 8, fundamental: true"),
  "__typename a: count(problem: { n: 8 }) b: solveNQueens(n: 4)",
  "indexOf(problem: { n: 4 }, columns: [1, 3, 0, 2])",
  'sample(problem: { n: 6 }, seed: "") { fen }',
  'randomBoard(problem: { n: 40 }, seed: "a") { fen }',
  'puzzle(n: 5, seed: "a") { problem { ... on Node { id } } }',
  "searchSolutions(problem: { n: 20 }, first: 1) { nodes { columns } }",
  "trace(problem: { n: 4 }) { nodes { kind } }",
])("{ %s } is cached, but not by POST", async (fields) => {
  const query = `{ ${fields} }`;
  expect(await policyOf(query)).toBe(CACHED);
  const { headers } = await server.post({ query });
  expect([headers.get("cache-control"), headers.get("etag")]).toEqual(["no-store", null]);
});

test.each([
  page("job { id }"),
  page("... on SolutionConnection { ... { link: exportUrl } }"),
  "sample(problem: { n: 6 }) { fen }",
  "randomBoard(problem: { n: 8 }, seed: null) { fen }",
  "jobs(filter: { mine: true }) { totalCount }",
  "limits { maxPageSize }",
  "analyze(problem: { n: 4 }) { completions }",
  "__schema { queryType { name } }",
])("{ %s } keeps a whole reply from being cached", async (fields) => {
  const count = "count(problem: { n: 4 })";
  expect(await policyOf(`{ ${count} ${fields} }`)).toBe("no-store");
  expect(await policyOf(`{ ...All } fragment All on Query { ${fields} ${count} }`)).toBe(
    "no-store",
  );
});

test("each operation of a document, and each request, has a policy of its own", async () => {
  const query = `query Jobs { jobs { totalCount } }
    query Any($seed: String) { randomBoard(problem: { n: 8 }, seed: $seed) { fen } }`;
  const any = (variables) => policyOf(query, { operationName: "Any", variables });
  expect(await any("{}")).toBe("no-store");
  expect(await any('{ "seed": "a" }')).toBe(CACHED);
  expect(await policyOf(query, { operationName: "Jobs" })).toBe("no-store");
});

test("a list is cached only once it is complete", async () => {
  const { id } = await server.start({ n: 17 });
  const query = `{ ${page("nodes { rows }", "n: 17")} }`;
  expect(await policyOf(query)).toBe("no-store");
  await server.cancel(id);
  expect(await policyOf(query)).toBe("no-store");
  await server.solve({ n: 14 });
  expect(await policyOf(query.replace("17", "14"))).toBe(CACHED);
});

test.each([
  ["{ solveNQueens(n: 4) count(problem: { n: 0 }) }", {}],
  ["{ count(problem: { n: 30 }) }", {}],
  ["{ count }", {}],
  ["{ solveNQueens(n: 4) }", { variables: "{" }],
  ["{ solveNQueens(n: 4) }", { headers: { origin: "https://elsewhere.example" } }],
])("the error of %s with %j is not cached", async (query, parameters) => {
  const response = await get(query, parameters);
  expect((await response.json()).errors).toBeDefined();
  expect(response.headers.get("cache-control")).toBe("no-store");
});

test("a client that has the reply gets 304, with the same terms", async () => {
  const query = `{ ${page("nodes { rows }", "n: 8")} }`;
  const termsOf = ({ headers }) =>
    ["etag", "cache-control", "vary"].map((name) => headers.get(name));
  const first = await get(query);
  const [etag] = termsOf(first);
  expect(termsOf(first)).toEqual([etag, CACHED, "Origin, Accept, Accept-Encoding"]);
  const headers = { "if-none-match": etag };
  const again = await get(query, { headers });
  expect([again.status, await again.text(), termsOf(again)]).toEqual([304, "", termsOf(first)]);

  const accept = "application/graphql-response+json";
  expect((await get(query, { headers: { ...headers, accept } })).status).toBe(200);
  expect((await get(query.replace("8", "9"), { headers })).status).toBe(200);
});

test("an export is cached as a page is, may not be transformed, and its errors are not cached", async () => {
  const { exportUrl } = await server.get(`{ ${page("exportUrl(format: CSV)")} }`);
  const answer = async (headers) => {
    const response = await fetch(exportUrl, { headers });
    await response.arrayBuffer();
    return [response.status, response.headers.get("cache-control")];
  };
  const terms = `${CACHED}, no-transform`;
  expect(await answer({})).toEqual([200, terms]);
  expect(await answer({ range: "bytes=0-3" })).toEqual([206, terms]);
  expect(await answer({ "if-none-match": "*" })).toEqual([304, terms]);
  expect(await answer({ range: "bytes=999-" })).toEqual([416, "no-store"]);
});

test.each(["healthz", "readyz", "metrics"])("/%s is not cached", async (path) => {
  const { status, headers } = await fetch(`${server.url}/${path}`);
  expect([status, headers.get("cache-control")]).toEqual([200, "no-store"]);
});
