// Unpacking stored boards, at random places in chunks from all over a list.

import { plainProblem } from "../../dist/engine/queens/problem.js";
import { planJob, readChunk, solveShard } from "../../dist/engine/solver/tasks.js";
import { interleaved, ratio, timed } from "../measure.js";
import { importFrom } from "../support/release.js";

const READS = [
  { name: "a whole chunk", boards: 4096, atMost: 1.1 },
  { name: "1,000 boards", boards: 1000 },
  { name: "100 boards", boards: 100 },
];
const SHARDS = 4;
const CHUNKS_IN_A_SHARD = 8;

function sampleChunks(problem) {
  const { shards } = planJob(problem, "BOARDS");
  return Array.from({ length: SHARDS }, (_, i) => shards[Math.floor((i * shards.length) / SHARDS)])
    .map((shard) => solveShard(problem, "BOARDS", shard).chunks)
    .flatMap((chunks) => chunks.slice(0, -1).slice(0, CHUNKS_IN_A_SHARD));
}

export async function run({ report, options }) {
  const release = options.release && (await importFrom(options.release, "dist/solver/tasks.js"));
  for (const n of [16, 17]) {
    const problem = plainProblem(n);
    const chunks = sampleChunks(problem);
    for (const { name, boards, atMost } of READS) {
      const starts = chunks.map(({ boardCount }) =>
        Math.floor(Math.random() * (boardCount - boards + 1)),
      );
      const readAll = (read) =>
        chunks.map((chunk, i) => read(problem, chunk, starts[i], starts[i] + boards));
      const nanoseconds = (read) => async () =>
        (1e6 * (await timed(() => readAll(read)))) / (chunks.length * boards);
      const { ours, theirs } = await interleaved(101, {
        ours: nanoseconds(readChunk),
        ...(release && { theirs: nanoseconds(release.readChunk) }),
      });
      const measure = `Unpacking ${name} of n=${n}, for each board`;
      if (!release) {
        report({ measure, value: ours, unit: " ns", detail: "no --release was given" });
        continue;
      }
      const [our, their] = [readChunk, release.readChunk].map((read) =>
        Buffer.concat(readAll(read)),
      );
      if (!our.equals(their)) throw new Error(`The release unpacks other boards for n=${n}.`);
      report({ measure: `${measure}, to the release`, ...ratio(ours, theirs, "ns"), atMost });
    }
  }
}
