import { jest } from "@jest/globals";
import { totalmem } from "node:os";
import fc from "fast-check";
import { defaultMb, leastMbOf, mbForTable, planMemory } from "../../src/server/memory.js";
import { SEED } from "../support/problems.js";

const EMBEDDED = { isEmbedded: true, servesApi: true, solverThreads: 16 };
const roles = fc.record({
  isEmbedded: fc.boolean(),
  servesApi: fc.boolean(),
  solverThreads: fc.integer({ min: 1, max: 64 }),
});

afterEach(() => jest.restoreAllMocks());

test("a small host gets few threads and no large table, and a large one all that helps", () => {
  expect(planMemory(512, EMBEDDED)).toMatchObject({ requestThreads: 2, solverThreads: 2 });
  expect(planMemory(512, EMBEDDED).tableMb).toBeLessThan(100);
  expect(planMemory(16_000, EMBEDDED)).toMatchObject({
    requestThreads: 5,
    solverThreads: 16,
    cacheMb: 256,
  });
});

test("the figure that a refusal names is enough", () =>
  fc.assert(
    fc.property(roles, fc.constantFrom(100, 400), (role, tableMb) => {
      expect(() => planMemory(leastMbOf(role) - 1, role)).toThrow(`needs ${leastMbOf(role)} MB`);
      expect(planMemory(leastMbOf(role), role)).toMatchObject({ solverThreads: 1, tableMb: 0 });
      expect(planMemory(mbForTable(tableMb, role), role).tableMb).toBeGreaterThanOrEqual(tableMb);
    }),
    { seed: SEED },
  ));

test("a cache of the operator's choice stays within the figure", () => {
  expect(planMemory(4000, EMBEDDED, 1000).cacheMb).toBe(1000);
  expect(planMemory(512, EMBEDDED, 1000).cacheMb).toBeLessThan(100);
});

test("the default is a container's limit, or half of what must be shared", () => {
  const limit = jest.spyOn(process, "constrainedMemory").mockReturnValue(1e9);
  expect([defaultMb(EMBEDDED, false), defaultMb(EMBEDDED, true)]).toEqual([1000, 500]);
  for (const none of [0, undefined, 2 ** 64]) {
    limit.mockReturnValue(none);
    expect(defaultMb(EMBEDDED, false)).toBe(Math.floor(totalmem() / 2e6));
  }
});
