import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import Relay from "relay-runtime";
import { newGuestToken } from "../support/tokens.js";

const require = createRequire(import.meta.url);

/** What an app would have beside the recipe's fragment. */
const JOBS = [
  `fragment Jobs_boards on Job
   @refetchable(queryName: "JobsBoardsQuery")
   @argumentDefinitions(first: { type: "Int", defaultValue: 50 }, after: { type: "String" }) {
     solutions(first: $first, after: $after) @connection(key: "Jobs_solutions") {
       edges { node { rows } }
     }
   }`,
  `mutation JobsSolveMutation($n: Int!) {
     solve(input: { problem: { n: $n } }) { job { id status solutionCount } }
   }`,
  `subscription JobsProgressSubscription($id: ID!) {
     jobProgress(id: $id) { status solutionCount }
   }`,
  `subscription JobsListSubscription {
     jobList(filter: { mine: true }) { nodes { status isMine problem { n } } }
   }`,
];

const FOLLOW = `
  import Relay from "relay-runtime";
  import mutation from "./__generated__/JobsSolveMutation.graphql.js";
  import subscription from "./__generated__/JobsProgressSubscription.graphql.js";
  import { createEnvironment } from "./relay.mjs";

  const environment = createEnvironment();
  const { solve } = await new Promise((onCompleted) =>
    Relay.commitMutation(environment, { mutation, variables: { n: 12 }, onCompleted }),
  );
  Relay.requestSubscription(environment, {
    subscription,
    variables: { id: solve.job.id },
    onError: console.error,
    onNext() {
      const { status, solutionCount } = environment.getStore().getSource().get(solve.job.id);
      console.log(status, solutionCount);
    },
  });`;

export function compileRelay({ folder, write }) {
  const config = { src: ".", schema: "schema.graphql", language: "javascript" };
  write("relay.config.json", JSON.stringify({ ...config, eagerEsModules: false }));
  write("schema.graphql", fs.readFileSync("schema.graphql"));
  write("Jobs.js", JOBS.map((text) => `graphql\`${text}\`;`).join("\n"));
  execFileSync(process.execPath, [require.resolve("relay-compiler/cli.js"), "--noWatchman"], {
    cwd: folder,
  });
  write("relay-follow.mjs", FOLLOW);
}

export function relayTests(server, recipes) {
  let createEnvironment;
  beforeAll(async () => void ({ createEnvironment } = await recipes.load("relay.mjs")));
  const compiled = (name) =>
    require(path.join(recipes.folder, "__generated__", `${name}.graphql.js`));

  /** Fetches page after page, as `loadNext` does, and reads what Relay has merged in its store. */
  async function loadAll(query, fragment, variables) {
    const environment = createEnvironment();
    let solutions;
    do {
      const page = { ...variables, after: solutions?.pageInfo.endCursor };
      const data = await Relay.fetchQuery(environment, compiled(query), page).toPromise();
      const selector = Relay.getSelector(compiled(fragment), data.node ?? data);
      ({ solutions } = environment.lookup(selector).data);
    } while (solutions.pageInfo.hasNextPage);
    return solutions.edges.map(({ node }) => node.rows);
  }

  test("the recipe's @connection gathers all of a problem's boards", async () => {
    const boards = await loadAll("BoardsPageQuery", "Boards_query", { problem: { n: 9 } });
    expect(boards).toEqual(await server.get("{ solveNQueens(n: 9) }"));
  });

  test("a @refetchable fragment on Job pages through `node`", async () => {
    const { id } = await server.solve({ n: 8 });
    const boards = await loadAll("JobsBoardsQuery", "Jobs_boards", { id });
    expect(boards).toEqual(await server.get("{ solveNQueens(n: 8) }"));
  });

  test("a guest's live list follows its own mutation", async () => {
    const token = await newGuestToken(server);
    const environment = createEnvironment(() => token);
    const nodes = await new Promise((resolve, onError) => {
      const { dispose } = Relay.requestSubscription(environment, {
        subscription: compiled("JobsListSubscription"),
        variables: {},
        onError,
        onNext({ jobList: { nodes } }) {
          const solve = { mutation: compiled("JobsSolveMutation"), variables: { n: 7 }, onError };
          if (nodes.length === 0) Relay.commitMutation(environment, solve);
          if (nodes[0]?.status !== "COMPLETED") return;
          dispose();
          resolve(nodes);
        },
      });
    });
    expect(nodes).toEqual([{ status: "COMPLETED", isMine: true, problem: { n: 7 } }]);
  });
}
