// Filters on a list that is old or damaged, and for callers who have a bound and a rate.

import { connect } from "../support/client.js";
import { withDatabase } from "../support/database.js";
import { expectAsItsOwnJob, HEAT_MAP, square } from "../support/narrowing.js";
import { PAGE_QUERY, pagesOf, refusal, refusalIn } from "../support/pages.js";
import { createStorage, startApi, useServer } from "../support/server.js";

describe("a list that was changed while no server ran", () => {
  const problem = { n: 14, blocked: [square(6, 2), square(11, 8)] };
  const SOME_CHUNK = `"firstIndex" = (SELECT min("firstIndex") FROM "Chunk" WHERE "firstIndex" > 50000)`;
  let storage, server;
  afterEach(() => server.stop().then(storage.dispose));

  async function changedBy(statement) {
    storage = await createStorage();
    server = await startApi(storage.env);
    const { id } = await server.solve({ n: 14 });
    await server.stop();
    await withDatabase(storage.env, ({ sql }) => sql(statement));
    server = await startApi(storage.env);
    return id;
  }

  test("answers when some chunks have no tally, as those of earlier releases", async () => {
    await changedBy(`UPDATE "Chunk" SET tally = NULL WHERE "firstIndex" < 100000`);
    await expectAsItsOwnJob(server, problem, { isWhole: false });
  });

  test.each([
    `UPDATE "Chunk" SET data = set_bit(data, 99, 1 - get_bit(data, 99))`,
    `UPDATE "Chunk" SET tally = set_bit(tally, 1600, 1 - get_bit(tally, 1600))`,
    `DELETE FROM "Chunk"`,
  ])("finds %s, and answers from the repaired list", async (damage) => {
    const id = await changedBy(`${damage} WHERE ${SOME_CHUNK}`);
    await server.send(HEAT_MAP, { problem });
    await server.logged(({ jobId, repairs }) => jobId === id && repairs === 1);
    await server.ended(id);
    await expectAsItsOwnJob(server, problem, { isWhole: false });
  });
});

describe("a public server", () => {
  const admin = useServer({
    QUEENSIDE_ADMIN_TOKEN: "a-token-of-a-good-length",
    QUEENSIDE_PROXY_HOPS: "1",
    QUEENSIDE_REQUESTS_PER_MINUTE: "12",
  });
  let addresses = 0;
  const visitor = () =>
    connect(admin.url, { headers: { "x-forwarded-for": `192.0.2.${++addresses}` } });
  const problem = { n: 16, blocked: [square(6, 2), square(11, 8)] };

  test("answers the top rows from an index, and refuses a longer pass with the job to start", async () => {
    const { id, squareFrequency } = await admin.solve(
      { n: 17 },
      { storage: "INDEX" },
      "id squareFrequency",
    );
    const page = await pagesOf(visitor(), { n: 17, blocked: [square(0, 9)] })({ last: 1 });
    expect(Number(page.totalCount)).toBe(95_815_104 - Number(squareFrequency[0][9]));
    expect(refusalIn(await visitor().send(PAGE_QUERY, { problem: { ...problem, n: 17 } }))).toEqual(
      refusal("NOT_SOLVED", /your limit is 2 s.*needs the admin token/),
    );
    await admin.remove(id);
  });

  test("makes one pass over n=16 for callers who ask at once, and one of them pays", async () => {
    await admin.solve({ n: 16 });
    const visitors = [visitor(), visitor(), visitor()];
    const [first, ...others] = await Promise.all(
      visitors.map((client) => client.get(HEAT_MAP, { problem })),
    );
    expect(others).toEqual([first, first]);
    async function requestsLeft(client) {
      let left = 0;
      while (!(await client.send("{ __typename }")).errors) left++;
      return left;
    }
    const [least, ...rest] = (await Promise.all(visitors.map(requestsLeft))).sort((a, b) => a - b);
    expect(rest[1] - rest[0]).toBeLessThan(3);
    expect(rest[0] - least).toBeGreaterThan(2);
  });
});
