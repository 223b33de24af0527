import { ResultCache } from "../../src/service/solutions/result-cache.js";

const newCache = () => new ResultCache(2000, (text) => text.length);
const giving = (text) => () => Promise.resolve(text);

test("one group shares work under way, and every group its result", async () => {
  const cache = newCache();
  const results = [
    cache.get("key", "a", giving("first")),
    cache.get("key", "a", giving("second")),
    cache.get("key", "b", giving("third")),
  ];
  expect(await Promise.all(results)).toEqual(["first", "first", "third"]);
  expect(await cache.get("key", "c", giving("fourth"))).toBe("third");
});

test("a failure is not kept", async () => {
  const cache = newCache();
  await expect(cache.get("key", "", () => Promise.reject(new Error("no")))).rejects.toThrow("no");
  expect(await cache.get("key", "", giving("yes"))).toBe("yes");
});

test("forgetting drops a result that is still to come, and no other key's", async () => {
  const cache = newCache();
  const results = ["job1 a", "job2 a"].map((key) => cache.get(key, "", giving("old")));
  cache.forget("job1");
  await Promise.all(results);
  expect([cache.find("job1 a"), await cache.find("job2 a")]).toEqual([undefined, "old"]);
});

test("the oldest result goes when the bytes run out", async () => {
  const cache = newCache();
  for (const key of ["a", "b"]) await cache.get(key, "", giving(key.repeat(1000)));
  expect([cache.find("a"), await cache.find("b")]).toEqual([undefined, "b".repeat(1000)]);
});
