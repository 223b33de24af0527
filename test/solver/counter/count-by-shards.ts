import { plan, solve } from "../../../src/engine/solver/counter/strategy.js";

/** Runs every shard of a count, and those that they leave. */
export function countByShards(problem) {
  const { shards, countScale } = plan(problem);
  let scaledCount = 0n;
  for (const shard of shards) {
    const result = solve(problem, shard);
    scaledCount += result.scaledCount;
    shards.push(...result.rest);
  }
  expect(scaledCount % BigInt(countScale)).toBe(0n);
  return scaledCount / BigInt(countScale);
}
