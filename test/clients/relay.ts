import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";

const require = createRequire(import.meta.url);

const SOURCE = `
graphql\`
  fragment Boards_query on Query
  @refetchable(queryName: "BoardsPageQuery")
  @argumentDefinitions(
    problem: { type: "ProblemInput!" }
    first: { type: "Int", defaultValue: 50 }
    after: { type: "String" }
  ) {
    solutions(problem: $problem, first: $first, after: $after)
      @connection(key: "Boards_solutions", filters: ["problem"]) {
      edges { node { rows } }
    }
  }
\`;

graphql\`
  fragment Boards_job on Job
  @refetchable(queryName: "BoardsJobQuery")
  @argumentDefinitions(first: { type: "Int", defaultValue: 50 }, after: { type: "String" }) {
    status
    solutions(first: $first, after: $after) @connection(key: "Boards_job_solutions") {
      edges { node { rows } }
    }
  }
\`;`;

export function relayTests(server) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "queenside-relay-"));
  afterAll(() => fs.rmSync(folder, { recursive: true }));

  beforeAll(() => {
    const config = {
      src: ".",
      schema: "schema.graphql",
      language: "javascript",
      eagerEsModules: false,
    };
    fs.writeFileSync(path.join(folder, "relay.config.json"), JSON.stringify(config));
    fs.copyFileSync("schema.graphql", path.join(folder, "schema.graphql"));
    fs.writeFileSync(path.join(folder, "Boards.js"), SOURCE);
    execFileSync(process.execPath, [require.resolve("relay-compiler/cli.js"), "--noWatchman"], {
      cwd: folder,
    });
  });

  /** Sends a query that the compiler wrote, as Relay does for each `loadNext`. */
  async function loadAll(name, variables, connectionIn) {
    const { text } = require(path.join(folder, "__generated__", `${name}.graphql.js`)).params;
    const boards = [];
    let pageInfo;
    do {
      const page = connectionIn(
        await server.get(text, { ...variables, after: pageInfo?.endCursor }),
      );
      boards.push(...page.edges.map(({ node }) => node.rows));
      pageInfo = page.pageInfo;
    } while (pageInfo.hasNextPage);
    return boards;
  }

  test("a compiled @connection on Query pages through a problem", async () => {
    const boards = await loadAll("BoardsPageQuery", { problem: { n: 8 } }, (page) => page);
    expect(boards).toEqual(await server.get("{ solveNQueens(n: 8) }"));
  });

  test("a compiled @refetchable fragment on Job pages through `node`", async () => {
    const { id } = await server.solve({ n: 8 });
    const boards = await loadAll("BoardsJobQuery", { id }, (job) => job.solutions);
    expect(boards).toEqual(await server.get("{ solveNQueens(n: 8) }"));
  });
}
