// Downloading n=16 as CSV and as Parquet, to a client that throws the bytes away.

import { once } from "node:events";
import http from "node:http";
import path from "node:path";
import { plainProblem } from "../../dist/engine/queens/problem.js";
import { planJob, readChunk, solveShard } from "../../dist/engine/solver/tasks.js";
import { startApi } from "../../test/support/server.js";
import { interleaved, ratio, timed } from "../measure.js";
import { cpuMs } from "../support/processor-time.js";
import {
  baselineMilliseconds,
  EMBEDDED,
  megabytesOf,
  withPostgresAndRedis,
  withServer,
} from "../support/servers.js";

const N = 16;

async function startDownload(server, n, args) {
  const job = await server.solve({ n }, {}, `solutionCount exportUrl(${args})`);
  const [response] = await once(http.get(job.exportUrl), "response");
  if (response.statusCode !== 200) throw new Error(`The export gave ${response.statusCode}.`);
  return { response, boards: Number(job.solutionCount) };
}

async function download(server, n, args) {
  const { response, boards } = await startDownload(server, n, args);
  let bytes = 0;
  for await (const { length } of response) bytes += length;
  return { bytes, boards };
}

/** Nanoseconds for each board, of the clock or of the server's processor time. */
const perBoard = (server, args, now) => async () => {
  const start = now(server);
  const { boards } = await download(server, N, args);
  return (1e6 * (now(server) - start)) / boards;
};

function unpacking() {
  const problem = plainProblem(N);
  const { shards } = planJob(problem, "BOARDS");
  const { chunks } = solveShard(problem, "BOARDS", shards[shards.length >> 1]);
  const boards = chunks.reduce((sum, { boardCount }) => sum + boardCount, 0);
  const readAll = () => chunks.forEach((chunk) => readChunk(problem, chunk, 0, chunk.boardCount));
  return async () => (1e6 * (await interleaved(21, { ms: () => timed(readAll) })).ms) / boards;
}

async function measureTimes(server, release, report) {
  const [clock, processor] = [() => performance.now(), ({ pid }) => cpuMs(pid)];
  const { bytes, boards } = await download(server, N, "format: PARQUET");
  report({
    measure: "Parquet, for each board",
    value: bytes / boards,
    unit: " bytes",
    atMost: 8.2,
  });
  await release?.solve({ n: N });

  const ns = await interleaved(3, {
    unpack: unpacking(),
    csv: perBoard(server, "format: CSV", clock),
    ...(release && { released: perBoard(release, "format: CSV", clock) }),
    csvProcessor: perBoard(server, "format: CSV", processor),
    indexed: perBoard(server, "format: CSV, index: true", clock),
    parquet: perBoard(server, "format: PARQUET", clock),
  });
  const compare = (measure, ours, theirs, atMost) =>
    report({ measure, ...ratio(ours, theirs, "ns"), atMost });
  if (release) compare("CSV, for each board, to the release", ns.csv, ns.released, 1.2);
  compare("CSV, to unpacking on one thread", ns.csv, ns.unpack);
  compare("The server's processor time for it, to the same", ns.csvProcessor, ns.unpack);
  compare("CSV with an index, to CSV", ns.indexed, ns.csv);
  compare("Parquet, to CSV", ns.parquet, ns.csv, 1);
}

/** Each export gets a new process, which does nothing else. */
async function measureMemory(solver, report) {
  async function peak(n, args, read = download) {
    await solver.solve({ n });
    const server = await startApi(solver.env, ["--no-worker"]);
    await read(server, n, args);
    const megabytes = megabytesOf(server, "VmHWM");
    await server.stop();
    return megabytes;
  }
  async function stall(...request) {
    const { response } = await startDownload(...request);
    await baselineMilliseconds(15);
    response.destroy();
  }
  const small = await peak(14, "format: CSV");
  for (const [reader, read] of Object.entries({ fast: download, stalled: stall })) {
    const measure = `Memory for the CSV of n=16, ${reader} reader, to n=14`;
    report({ measure, ...ratio(await peak(16, "format: CSV", read), small, "MB"), atMost: 1.5 });
  }
  const [large, less] = [await peak(17, "format: PARQUET"), await peak(16, "format: PARQUET")];
  const measure = "Memory for the Parquet of n=17, to n=16";
  report({ measure, ...ratio(large, less, "MB"), atMost: 1.5 });
}

export async function run({ report, options }) {
  await withServer(EMBEDDED, (server) => {
    if (!options.release) return measureTimes(server, null, report);
    const main = path.resolve(options.release, "dist/cli/main.js");
    return withServer(EMBEDDED, (release) => measureTimes(server, release, report), { main });
  });
  await withPostgresAndRedis((setup) =>
    withServer(setup, (server) => measureMemory(server, report)),
  );
}
