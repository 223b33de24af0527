import fc from "fast-check";
import { Cache } from "../../src/service/solutions/cache.js";
import { ChunkCache } from "../../src/service/solutions/chunk-cache.js";

/** Each takes 1,000 bytes of the cache, and holds ten boards. */
const chunksOf = (job, from, to) =>
  Array.from({ length: Math.ceil(to / 10) - Math.floor(from / 10) }, (_, i) => ({
    start: Uint8Array.of(job),
    firstIndex: 10 * (Math.floor(from / 10) + i),
    boardCount: 10,
    encoding: 1,
    data: new Uint8Array(488),
  }));

const ranges = fc.array(
  fc.record({
    job: fc.nat(2),
    from: fc.nat(99),
    length: fc.integer({ min: 1, max: 25 }),
    isDeleted: fc.nat(9).map((roll) => roll === 0),
  }),
  { maxLength: 40, size: "max" },
);

test("it gives just the chunks of a range or nothing, and keeps within its size", () =>
  fc.assert(
    fc.property(ranges, (reads) => {
      const bound = new Cache(6000);
      const cache = new ChunkCache(bound);
      for (const { job, from, length, isDeleted } of reads) {
        const expected = chunksOf(job, from, from + length);
        const read = () => cache.get(`job ${job}`, from, from + length);
        expect([null, expected]).toContainEqual(read());
        cache.add(`job ${job}`, expected);
        expect(read()).toEqual(expected);
        if (isDeleted) bound.forget(`job ${job}`);
        if (isDeleted) expect(read()).toBeNull();
      }
      const held = [0, 1, 2].flatMap((job) =>
        chunksOf(job, 0, 130).filter(({ firstIndex: at }) => cache.get(`job ${job}`, at, at + 1)),
      );
      expect(held.length).toBeLessThanOrEqual(6);
    }),
    { seed: 51, numRuns: 50 },
  ));

test("with no room it keeps nothing", () => {
  const cache = new ChunkCache(null);
  cache.add("job", chunksOf(0, 0, 10));
  expect(cache.get("job", 0, 10)).toBeNull();
});
