import { plan, solve } from "../../../src/solver/counter/strategy.js";

/** Runs every shard of a count, and those that they leave. */
export function countByShards(problem) {
  const { shards, partsPerSolution } = plan(problem);
  let parts = 0n;
  for (const shard of shards) {
    const result = solve(problem, shard);
    parts += result.parts;
    shards.push(...result.rest);
  }
  expect(parts % BigInt(partsPerSolution)).toBe(0n);
  return parts / BigInt(partsPerSolution);
}
