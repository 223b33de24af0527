import { Cache, Results } from "../../src/service/solutions/cache.js";
import { UnpackedLists } from "../../src/service/solutions/narrowing/unpacked-list.js";

const KEY = { key: "key" };
const giving = (text) => () => Promise.resolve(text);
let cache, results;
beforeEach(() => {
  cache = new Cache(3000);
  results = new Results(cache, "texts", (text) => text.length);
});

test("one group shares work under way, and every group its result", async () => {
  const texts = [
    results.get(KEY, "a", giving("first")),
    results.get(KEY, "a", giving("second")),
    results.get(KEY, "b", giving("third")),
  ];
  expect(await Promise.all(texts)).toEqual(["first", "first", "third"]);
  expect(await results.get(KEY, "c", giving("fourth"))).toBe("third");
});

test("a failure is not kept", async () => {
  await expect(results.get(KEY, "", () => Promise.reject(new Error("no")))).rejects.toThrow("no");
  expect(await results.get(KEY, "", giving("yes"))).toBe("yes");
});

test("forgetting a job drops all that it has, also what is still to come, and no other's", async () => {
  const [one, two] = ["job1", "job2"].map((jobId) => ({ ...KEY, jobId }));
  cache.set("chunk", "bytes", { bytes: 5, tags: ["job1"] });
  const texts = [one, two].map((subject) => results.get(subject, "", giving("old")));
  cache.forget("job1");
  await Promise.all(texts);
  expect([cache.get("chunk"), results.find(one), await results.find(two)]).toEqual([
    undefined,
    undefined,
    "old",
  ]);
});

test("the oldest entry of any kind goes when the bytes run out", async () => {
  cache.set("chunk", "bytes", { bytes: 1500 });
  await results.get(KEY, "", giving("b".repeat(1000)));
  expect([cache.get("chunk"), await results.find(KEY)]).toEqual([undefined, "b".repeat(1000)]);
  expect(cache.bytes).toBeLessThanOrEqual(3000);
});

test("lists that take turns are unpacked into one buffer, and never over a pass that runs", async () => {
  const lists = new UnpackedLists(cache, 100);
  const [a, b, huge] = [6n, 7n, 11n].map((readable) => ({
    id: `job ${readable}`,
    n: 10,
    readable,
  }));
  const listOf = (job) => lists.use(job, async (list) => list);
  const first = await lists.use(a, async (list) => {
    list.add({ from: 0, to: 6 });
    expect(await listOf(b)).toBeUndefined();
    return list;
  });
  expect(await listOf(huge)).toBeUndefined();
  expect(await listOf(a)).toBe(first);
  expect((await listOf(b)).boards.buffer).toBe(first.boards.buffer);
  expect((await listOf(a)).has({ from: 0, to: 6 })).toBe(false);
  expect(lists.bytes).toBe(70);
});
