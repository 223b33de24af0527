import { Random } from "../../src/engine/queens/random.js";
import { drawIndexes } from "../../src/service/solutions/sample.js";

function chiSquare(cells, draws) {
  const counts = Array(cells).fill(0);
  for (const cell of draws) counts[cell]++;
  const expected = draws.length / cells;
  return counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
}

const samples = (total, count) =>
  Array.from({ length: 3000 }, (_, seed) => drawIndexes(total, count, new Random(String(seed))));

// The bounds are the 0.1% and 99.9% points of the distribution with 91 degrees of freedom.
test.each([0, 4])("place %i of a sample of 92 boards is uniform over seeds", (place) => {
  const statistic = chiSquare(
    92,
    samples(92, 5).map((indexes) => indexes[place]),
  );
  expect(statistic).toBeGreaterThan(54.9);
  expect(statistic).toBeLessThan(138.4);
});

test("a sample of 39 billion boards is uniform in its high and its low digits", () => {
  const total = 39_029_188_884;
  const indexes = samples(total, 2).flat();
  for (const cellOf of [(index) => Math.floor((index / total) * 92), (index) => index % 92]) {
    expect(chiSquare(92, indexes.map(cellOf))).toBeLessThan(138.4);
  }
});
