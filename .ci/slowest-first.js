import fs from "node:fs";

/** Their files take minutes. One that started last would keep a core busy while the other idles. */
const SLOW = ["package", "faults", "deployments", "explorer"];

function rankOf({ context }) {
  const { name } = context.config.displayName;
  if (SLOW.includes(name)) return SLOW.indexOf(name);
  // Unit tests are the shortest, and so fill the end.
  return SLOW.length + Number(name === "unit");
}

const sizeOf = ({ path }) => fs.statSync(path).size;

/** Jest's own order rests on the times of an earlier run, which a clean checkout does not have. */
export default class SlowestFirst {
  sort(tests) {
    return tests.toSorted((a, b) => rankOf(a) - rankOf(b) || sizeOf(b) - sizeOf(a));
  }

  cacheResults() {}
}
