// A job with queens, blocked squares or regions is listed only for its askers and the admin.

import { connect } from "../support/client.js";
import { eventually } from "../support/eventually.js";
import { useServer } from "../support/server.js";
import { newGuestToken } from "../support/tokens.js";

const admin = useServer({ QUEENSIDE_ADMIN_TOKEN: "a-token-of-a-good-length" });
const square = { row: 1, column: 1 };
const PUZZLES = [
  { n: 6, queens: [square] },
  { n: 6, blocked: [square] },
  { n: 4, rules: "NO_TOUCH", regions: ["aabb", "aabb", "ccdd", "ccdd"] },
];
const PAGE = "{ totalCount pageInfo { hasNextPage hasPreviousPage } nodes { id } }";

const clients = {};
const feeds = {};
/** Jobs by age: a plain one, the maker's puzzles, an anonymous caller's, and one with only options. */
const ids = [];
const SEEN = {
  admin: [0, 1, 2, 3, 4, 5],
  maker: [0, 1, 2, 3, 5],
  stranger: [0, 5],
  nobody: [0, 5],
};

beforeAll(async () => {
  const guest = async () => connect(admin.url, { token: await newGuestToken(admin) });
  const [maker, stranger, nobody] = [await guest(), await guest(), connect(admin.url)];
  Object.assign(clients, { admin, maker, stranger, nobody });
  for (const [name, client] of Object.entries(clients)) {
    const feed = (feeds[name] = []);
    const events = client.subscribe("subscription { jobCompleted { id } }");
    const read = async () => {
      for await (const { data } of events) feed.push(data.jobCompleted.id);
    };
    read().catch(() => {});
  }
  await eventually(async () => (await admin.metric("queenside_subscribers")) === 4);
  for (const problem of [{ n: 6 }, ...PUZZLES]) ids.push((await maker.solve(problem)).id);
  ids.push((await nobody.solve({ n: 7, queens: [square] })).id);
  ids.push((await maker.solve({ n: 6, rules: "NO_TOUCH" })).id);
});
afterAll(() => Promise.all(Object.values(clients).map((client) => client.close())));

test.each(Object.keys(SEEN))("the lists, counts and feed of the %s", async (name) => {
  const client = clients[name];
  const seen = SEEN[name].map((place) => ids[place]);
  await eventually(() => feeds[name].includes(ids[5]));
  expect(feeds[name].toSorted()).toEqual(seen.toSorted());

  for (const first of [2, 10]) {
    const page = {
      totalCount: seen.length,
      pageInfo: { hasNextPage: seen.length > first, hasPreviousPage: false },
      nodes: seen
        .toReversed()
        .slice(0, first)
        .map((id) => ({ id })),
    };
    expect(await client.get(`{ jobs(first: ${first}) ${PAGE} }`)).toEqual(page);
    const live = client.subscribe(`subscription { jobList(first: ${first}) ${PAGE} }`);
    expect((await live.next()).value.data.jobList).toEqual(page);
    await live.return();
  }
});

test("its id or its problem opens a puzzle, and asking for it lists it", async () => {
  const { stranger } = clients;
  const [, id] = ids;
  expect(await stranger.job(id, "id")).toEqual({ id });
  const query = "query ($filter: JobFilter) { jobs(filter: $filter) { nodes { id } } }";
  const filter = { problem: PUZZLES[0] };
  expect(await stranger.get(query, { filter })).toEqual({ nodes: [{ id }] });

  const live = stranger.subscribe("subscription { jobList { totalCount } }");
  const nextCount = async () => (await live.next()).value.data.jobList.totalCount;
  expect(await nextCount()).toBe(2);
  await stranger.solve(PUZZLES[0]);
  expect(await nextCount()).toBe(3);
});
