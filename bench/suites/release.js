// The same reads of n=16 from this build and from the one that --release names, in turns.

import { interleaved, ratio, timed } from "../measure.js";
import { askServer, pageOf } from "../support/duckdb.js";
import { drain, fetchPage, nodesOf, postJson, queryFor } from "../support/pages.js";
import { withRelease } from "../support/release.js";
import { solveMs } from "../support/requests.js";
import { withPostgresAndRedis, withServer } from "../support/servers.js";

const n = 16;
const TOTAL = 14_772_512;
const ROUNDS = 7;
const STREAMED = 100_000;
const EDGES =
  "pageInfo { hasNextPage endCursor } edges { cursor node { rows __typename } __typename }";
const PAGES = { rows: queryFor(nodesOf("rows")), edges: queryFor(EDGES) };
const STREAM = `subscription ($after: String) {
  solutionStream(problem: { n: ${n} }, after: $after, batchSize: 1000) { ${nodesOf("rows")} }
}`;

const squares = (...pairs) => pairs.map(([row, column]) => ({ row, column }));
const FILTERS = {
  "one blocked square": { n, blocked: squares([6, 6]) },
  "three blocked squares": { n, blocked: squares([3, 3], [7, 9], [12, 4]) },
  fundamental: { n, fundamental: true },
  "a queen and two blocked squares": {
    n,
    queens: squares([7, 5]),
    blocked: squares([3, 3], [9, 9]),
  },
  "two queens": { n, queens: squares([7, 5], [11, 2]) },
};

const below = (end) => Math.floor(Math.random() * end);

async function compare(ours, theirs, report) {
  const both = (rounds, take) =>
    interleaved(rounds, { ours: () => take(ours), theirs: () => take(theirs) });
  const say = (measure, times) =>
    report({ measure, ...ratio(times.ours, times.theirs), atMost: 1.1 });

  // Each round has a new job, so that nothing of a filter is cached.
  const steps = { "Solving n=16": (server) => solveMs(server, { n }, {}, { keep: true }) };
  for (const [name, problem] of Object.entries(FILTERS)) {
    steps[`First request for ${name}`] = (server) => timed(() => askServer(server, problem));
  }
  const measures = {};
  for (const [name, take] of Object.entries(steps)) {
    Object.assign(measures, {
      [`${name} ours`]: () => take(ours),
      [`${name} theirs`]: () => take(theirs),
    });
  }
  const clear = async () => {
    for (const server of [ours, theirs]) await server.remove((await server.solve({ n })).id);
  };
  const times = await interleaved(ROUNDS, { clear, ...measures });
  for (const name of Object.keys(steps))
    say(name, { ours: times[`${name} ours`], theirs: times[`${name} theirs`] });

  for (const name of ["three blocked squares", "two queens"]) {
    const { total } = await askServer(ours, FILTERS[name]);
    say(
      `A later page of ${name}`,
      await both(500, (server) => timed(() => pageOf(server, FILTERS[name], below(total - 100)))),
    );
  }
  for (const [name, query] of Object.entries(PAGES)) {
    for (const first of [100, 1000]) {
      const take = ({ url }) => timed(() => fetchPage(url, { query, first }, below(TOTAL - first)));
      await both(1500, take);
      say(`A page of ${first} × ${name}`, await both(1000, take));
    }
  }
  async function stream(server) {
    const { pageInfo } = await server.get(PAGES.rows, { first: 1, offset: TOTAL - STREAMED - 1 });
    const request = { query: STREAM, variables: { after: pageInfo.endCursor } };
    return timed(async () =>
      drain(await postJson(`${server.url}/graphql/stream`, request), STREAMED),
    );
  }
  say("A stream of 100,000 boards", await both(15, stream));
}

export async function run({ report, options }) {
  if (!options.release) return console.log("Skipped: no --release was given.");
  await withPostgresAndRedis((setup) =>
    withServer(setup, (ours) =>
      withRelease(setup, options, (theirs) => compare(ours, theirs, report)),
    ),
  );
}
