// One process does every kind of work that takes memory. What is its peak resident size?

import fs from "node:fs";
import { startWorker } from "../../test/support/server.js";
import { ratio, timed } from "../measure.js";
import { EMBEDDED, megabytesOf, withPostgresAndRedis, withServer } from "../support/servers.js";

const IMAGE = Object.fromEntries(
  [...fs.readFileSync("Dockerfile", "utf8").matchAll(/^ENV (\w+)=(.*)$/gm)].map((match) =>
    match.slice(1),
  ),
);
const SMALL_HOST = { ...IMAGE, QUEENSIDE_MEMORY_MB: "512" };
const ALTERNATIONS = 6;

const FILTER = `query ($problem: ProblemInput!) {
  solutions(problem: $problem, offset: 500) { totalCount squareFrequency nodes { rows } }
}`;
const CHECK = "query ($text: String!) { check(input: { text: $text }) { n } }";

/** Another for each number, and none that tallies settle. */
const filterOf = (n, number) => ({
  n,
  blocked: [3, 7, 11].map((row) => ({ row, column: (row + number) % n })),
});

/** The milliseconds of each step, by its name. */
async function work(server, n) {
  const download = async (size, format) =>
    fetch((await server.solve({ n: size }, {}, `exportUrl(format: ${format})`)).exportUrl);
  const steps = {
    Solving: () => server.solve({ n }),
    async "First filters"() {
      const problems = [
        filterOf(n, 0),
        { n, fundamental: true },
        { n, queens: [{ row: 7, column: 5 }] },
      ];
      for (const problem of problems) await server.get(FILTER, { problem });
    },
    "A Parquet file": async () => (await download(n, "PARQUET")).body.pipeTo(new WritableStream()),
    async "A puzzle, a search and a check"() {
      await server.get(
        '{ puzzle(n: 10, seed: "memory", kind: REGIONS, difficulty: HARD) { solution { n } } }',
      );
      await server.get("{ searchSolutions(problem: { n: 30 }) { nodes { rows } } }");
      await server.get(CHECK, { text: await (await download(12, "JSON")).text() });
    },
    async "Filters that alternate with n=15"() {
      await server.solve({ n: 15 });
      for (let number = 1; number <= ALTERNATIONS; number++) {
        for (const size of [15, n]) await server.get(FILTER, { problem: filterOf(size, number) });
      }
    },
  };
  const run = { start: megabytesOf(server, "VmRSS"), ms: {}, peaks: [] };
  for (const [name, step] of Object.entries(steps)) {
    run.ms[name] = await timed(step);
    run.peaks.push(Math.round(megabytesOf(server, "VmHWM")));
  }
  return { ...run, peak: run.peaks.at(-1) };
}

export async function run({ report }) {
  const say = (measure, { start, peak, peaks }, atMost) => {
    const detail = `${Math.round(start)} at the start, then ${peaks.join(", ")}`;
    report({ measure, value: peak, unit: " MB", atMost, detail });
  };
  const embedded = (env, n) => withServer(EMBEDDED, (server) => work(server, n), { env });

  const small = await embedded(SMALL_HOST, 16);
  say("Embedded, with 512 and the image's environment", small, 512);
  const ample = await embedded({}, 16);
  say("Embedded, with no settings", ample, 750 * 1.048576);
  for (const [name, ms] of Object.entries(small.ms)) {
    report({
      measure: `${name}: time with 512, to that with no settings`,
      ...ratio(ms, ample.ms[name]),
    });
  }

  await withPostgresAndRedis((setup) =>
    withServer(
      setup,
      async (api) => {
        const worker = await startWorker({ ...api.env, QUEENSIDE_MEMORY_MB: "256" });
        say("An API on Postgres, with 512", await work(api, 16), 350);
        report({
          measure: "Its worker, with 256",
          value: megabytesOf(worker, "VmHWM"),
          unit: " MB",
          atMost: 256,
        });
        await worker.stop();
      },
      { env: SMALL_HOST, args: ["--no-worker"] },
    ),
  );

  const larger = await embedded(SMALL_HOST, 17);
  say("Embedded, with 512, at n=17", larger, 512);
  report({
    measure: "The same work at n=17, to n=16, with 512",
    ...ratio(larger.peak, small.peak, "MB"),
    atMost: 1.1,
  });
}
