import { mirrorRun, classSize, isFundamental } from "../../src/engine/queens/symmetry.js";
import { oracle } from "../support/oracle.js";

test.each([
  [1, { 1: 1 }],
  [8, { 8: 11, 4: 1 }],
  [12, { 8: 1765, 4: 18, 2: 4 }],
])("n=%i has classes of the sizes %j", (n, expected) => {
  const classes = {};
  for (const size of oracle({ n }).filter(isFundamental).map(classSize)) {
    classes[size] = (classes[size] ?? 0) + 1;
  }
  expect(classes).toEqual(expected);
});

test("a whole list, mirrored, is itself", () => {
  const run = Uint8Array.from(oracle({ n: 7 }).flat());
  expect(mirrorRun(run, 7)).toEqual(run);
});
