// How long a puzzle of each difficulty takes to make, and how much the shapes vary.

import { makePuzzle } from "../../dist/engine/puzzles/tasks.js";
import { median, quantile, timed } from "../measure.js";

const SEEDS = Array.from({ length: 20 }, (_, day) => `2026-01-${day + 10}`);
const DIFFICULTIES = ["EASY", "MEDIUM", "HARD"];

/** Each region's number of squares, from the smallest. */
function regionSizes({ problem }) {
  const squares = [...problem.regions.join("")];
  return [...new Set(squares)]
    .map((label) => squares.filter((other) => other === label).length)
    .sort((a, b) => a - b);
}

export async function run({ report }) {
  for (const n of [7, 8, 10, 12]) {
    for (const difficulty of DIFFICULTIES) {
      const times = [];
      for (const seed of SEEDS) {
        times.push(await timed(() => makePuzzle(n, "REGIONS", seed, { difficulty })));
      }
      const [most, all] = [0.85, 1].map((share) => Math.round(quantile(times, share)));
      report({
        measure: `n=${n}, ${difficulty}: median time`,
        value: median(times),
        unit: " ms",
        detail: `9 in 10 within ${most} ms, all within ${all} ms`,
      });
    }
  }

  for (const difficulty of DIFFICULTIES) {
    const sizes = SEEDS.map((seed) => regionSizes(makePuzzle(8, "REGIONS", seed, { difficulty })));
    const range = (index) => {
      const values = sizes.map((regions) => regions.at(index));
      return `${Math.min(...values)} to ${Math.max(...values)}`;
    };
    report({
      measure: `n=8, ${difficulty}: puzzles with two regions of two squares`,
      value: sizes.filter((regions) => regions[1] <= 2).length,
      unit: ` of ${SEEDS.length}`,
      detail: `smallest region ${range(0)} squares, largest ${range(-1)}; ${new Set(sizes.map(String)).size} different sets of sizes`,
    });
  }
}
