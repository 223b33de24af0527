// Times vary too much on shared machines to mean anything alone. So every figure is a ratio of two
// things that are measured in turns within one run.

export function quantile(values, share) {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))];
}

export const median = (values) => quantile(values, 0.5);

/** The milliseconds that `work` takes. */
export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Takes each measure once a round, and returns the medians under the same names. */
export async function interleaved(rounds, measures) {
  const samples = Object.entries(measures).map(([name, take]) => ({ name, take, values: [] }));
  for (let round = 0; round < rounds; round++) {
    for (const { take, values } of samples) values.push(await take());
  }
  return Object.fromEntries(samples.map(({ name, values }) => [name, median(values)]));
}

/** Prints one figure beside its target, if it has one. `detail` gives the raw numbers behind it. */
export function report({ measure, value, unit = "×", atMost, atLeast, detail = "" }) {
  const isMet = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
  const bound = atMost === undefined ? `at least ${atLeast}` : `at most ${atMost}`;
  const target = (atMost ?? atLeast) === undefined ? "" : `${bound}: ${isMet ? "met" : "MISSED"}`;
  console.log(`| ${measure} | ${Number(value.toPrecision(3))}${unit} | ${target} | ${detail} |`);
}

/** A figure for `report`: the ratio of two measures, with both of them. */
export function ratio(ours, theirs, unit = "ms") {
  const short = (value) => `${Number(value.toPrecision(3))} ${unit}`;
  return { value: ours / theirs, detail: `${short(ours)} against ${short(theirs)}` };
}
