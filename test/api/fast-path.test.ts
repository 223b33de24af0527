// Lists of boards are written straight from their bytes, and must be what graphql-js would write.

import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { buffer } from "node:stream/consumers";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import fc from "fast-check";
import { buildSchema, graphql } from "graphql";
import { fenOf, queensOf, rowsOf } from "../../src/engine/queens/board.js";
import { classSize } from "../../src/engine/queens/symmetry.js";
import { refusal, refusalIn } from "../support/pages.js";
import { useServer } from "../support/server.js";

const server = useServer();

const directive = fc.constantFrom(
  "",
  "",
  "",
  "@skip(if: $yes)",
  "@include(if: $yes)",
  "@skip(if: false)",
);

/** A selection of these fields with aliases, repeats, directives, and inline and named fragments. */
function selection(type, fields, spreads = []) {
  const field = fc
    .tuple(fc.constantFrom(...Object.keys(fields)), fc.constantFrom("", "", "a_", "b_"), directive)
    .chain(([name, prefix, directive]) =>
      (fields[name] ?? fc.constant("")).map(
        (below) => `${prefix && `${prefix}${name}:`} ${name} ${directive} ${below}`,
      ),
    );
  const some = (item) =>
    fc.array(item, { minLength: 1, maxLength: 3 }).map((list) => `{ ${list} }`);
  const inline = fc
    .tuple(fc.constantFrom("", `on ${type}`), directive, some(field))
    .map((parts) => `... ${parts.join(" ")}`);
  const named = spreads.map((name) => directive.map((directive) => `...${name} ${directive}`));
  return some(fc.oneof(field, field, inline, ...named));
}

const square = fc.oneof(
  { weight: 9, arbitrary: selection("Square", { __typename: null, row: null, column: null }) },
  // Too long for the fast path.
  fc.constant(`{ ${"long".repeat(70)}: row }`),
);
const scalars = {
  __typename: null,
  n: null,
  columns: null,
  rows: null,
  fen: null,
  classSize: null,
};
const board = selection("Board", { ...scalars, queens: square }, ["Text"]);
const edge = selection("SolutionEdge", {
  __typename: null,
  cursor: null,
  index: null,
  node: board,
});

const connection = (type, call) =>
  selection(type, { nodes: board, edges: edge }).map((fields) => `${call} ${fields}`);
const root = fc.oneof(
  connection("SolutionConnection", "solutions(problem: $problem, first: $first, offset: 7)"),
  connection("SolutionConnection", "page: solutions(problem: $problem, last: $first)"),
  connection("SearchConnection", "searchSolutions(problem: $problem, first: $first)"),
);

const schema = buildSchema(fs.readFileSync("schema.graphql", "utf8"));

/** The server's page as objects, for graphql-js to complete. */
const objectsOf =
  (field) =>
  async ({ problem, ...args }) => {
    const page = Object.entries(args).map(([name, value]) => `${name}: ${value}`);
    const { edges } = await server.get(
      `query ($problem: ProblemInput!) {
      ${field}(problem: $problem, ${page}) { edges { cursor index node { columns } } }
    }`,
      { problem },
    );
    for (const { node } of edges) {
      const fields = {
        rows: rowsOf,
        fen: fenOf,
        queens: queensOf,
        classSize,
        n: (board) => board.length,
      };
      for (const [name, valueOf] of Object.entries(fields)) node[name] = valueOf(node.columns);
    }
    return { edges, nodes: edges.map(({ node }) => node) };
  };
const rootValue = {
  solutions: objectsOf("solutions"),
  searchSolutions: objectsOf("searchSolutions"),
};

/** Replies are compared as text, so that the order of the keys counts too. */
async function expectSameReply(source, variableValues, transport = "http") {
  const reply = await server.send(source, variableValues, transport);
  if (reply.errors) return reply;
  const plain = await graphql({ schema, source, rootValue, variableValues });
  expect(JSON.stringify(reply)).toBe(JSON.stringify(plain));
  return reply;
}

test("any selection gives the reply that graphql-js gives", () =>
  fc.assert(
    fc.asyncProperty(
      root,
      fc.record({
        problem: fc.constantFrom(
          { n: 1 },
          { n: 3 },
          { n: 8 },
          { n: 11 },
          { n: 5, rules: "NO_TOUCH" },
        ),
        first: fc.integer({ min: 0, max: 12 }),
        yes: fc.boolean(),
      }),
      fc.constantFrom("http", "ws", "sse"),
      async (field, variables, transport) => {
        const query = `query ($problem: ProblemInput!, $first: Int, $yes: Boolean!) {
          ${field} __typename @skip(if: $yes)
        } ${field.includes("...Text") ? "fragment Text on Board { rows fen __proto__: n }" : ""}`;
        const { errors = [] } = await expectSameReply(query, variables, transport);
        fc.pre(!errors.some(({ message }) => /aliases|conflict/.test(message)));
        expect(errors).toEqual([]);
      },
    ),
    { seed: 51, numRuns: 150 },
  ));

test("so do full pages of the largest boards, pages inside lists, and pages beside errors", async () => {
  await server.solve({ n: 9 });
  await server.solve({ n: 6 });
  const page =
    "nodes { rows r: rows columns fen queens { row column } } edges { cursor index node { rows } }";
  const queens = Array.from({ length: 14 }, (_, row) => ({ row, column: 2 * row + 1 }));
  const large = await expectSameReply(
    `query ($problem: ProblemInput!) { searchSolutions(problem: $problem, first: 1000) { ${page} } }`,
    { problem: { n: 32, queens } },
  );
  expect(large.data.searchSolutions.nodes.length).toBeGreaterThan(0);
  const { data } = await server.send(`{
    jobs(first: 2) { nodes { solutions(first: 2) { ${page} } } }
    solutions(problem: { n: 0 }) { ${page} }
  }`);
  expect(data.jobs.nodes[1].solutions.nodes[1].columns).toEqual([0, 2, 6, 1, 7, 4, 8, 3, 5]);
  const nulled = await server.send(
    `{ solutions(problem: { n: 6 }) { ${page} } solveNQueens(n: 0) }`,
  );
  expect(nulled.data).toBeNull();
});

test.each(["ws", "sse"])("a stream's events are the same pages, over %s", async (transport) => {
  const page = "{ nodes { rows queens { row column } } edges { cursor node { fen classSize } } }";
  const stream = `subscription { page: solutionStream(problem: { n: 10 }, batchSize: 400) ${page} }`;
  const pageAt = (offset) =>
    expectSameReply(
      `{ page: solutions(problem: { n: 10 }, first: 400, offset: ${offset}) ${page} }`,
    );
  expect(await server.collect(stream, {}, transport)).toEqual([await pageAt(0), await pageAt(400)]);
});

test("a long alias costs by its length, for each board", async () => {
  const query = `{ solutions(problem: { n: 4 }, first: 1000) { nodes { ${"a".repeat(20_000)}: n } } }`;
  expect(refusalIn(await server.send(query))).toEqual(refusal("LIMIT_EXCEEDED", /costs/));
});

describe("compression", () => {
  async function get(path, encoding, headers) {
    const request = http.get(server.url + path, {
      headers: { "accept-encoding": encoding, ...headers },
    });
    return (await once(request, "response"))[0];
  }
  const PAGE = `/graphql?query=${encodeURIComponent("{ solutions(problem: { n: 10 }) { nodes { rows } } }")}`;

  test.each([
    ["br", brotliDecompressSync],
    ["gzip", gunzipSync],
  ])("a page comes in %s to a client that accepts it", async (encoding, decompress) => {
    const plain = await buffer(await get(PAGE, "identity"));
    const response = await get(PAGE, encoding);
    expect(response.headers).toMatchObject({
      "content-encoding": encoding,
      vary: expect.stringContaining("Accept-Encoding"),
    });
    const bytes = await buffer(response);
    expect(bytes.length).toBeLessThan(plain.length / 5);
    expect(decompress(bytes).toString()).toBe(plain.toString());
  });

  test("an event stream and a download are left as they are", async () => {
    const feed = encodeURIComponent("subscription { jobCompleted { id } }");
    const stream = await get(`/graphql/stream?query=${feed}`, "br, gzip");
    expect(String(await once(stream, "data"))).toBe(":\n\n");
    stream.destroy();

    const { exportUrl } = await server.solve({ n: 9 }, {}, "exportUrl(format: CSV)");
    const download = await get(new URL(exportUrl).pathname, "br, gzip");
    expect(download.headers["content-length"]).toBe(String(352 * 18));
    expect(await buffer(download)).toHaveLength(352 * 18);
  });
});
