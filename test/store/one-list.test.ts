// A list belongs to its problem. A job only makes more of it quick to reach.

import { connect } from "../support/client.js";
import { COUNT, square } from "../support/narrowing.js";
import {
  boardsOn,
  FORWARD_QUERY,
  forwardPagesOf,
  PAGE_QUERY,
  pagesOf,
  pagesOfJob,
  refusal,
  refusalIn,
} from "../support/pages.js";
import { useServer } from "../support/server.js";
import { newGuestToken } from "../support/tokens.js";

const SETTINGS = {
  QUEENSIDE_ADMIN_TOKEN: "a-token-of-a-good-length",
  QUEENSIDE_PUBLIC_MAX_N: "16",
};
const SEARCH = `query ($problem: ProblemInput!, $first: Int, $after: String) {
  searchSolutions(problem: $problem, first: $first, after: $after) {
    pageInfo { endCursor } edges { cursor index node { columns } }
  }
}`;
const stream = (fields = "") => `subscription ($problem: ProblemInput!, $after: String) {
  solutionStream(problem: $problem, after: $after, batchSize: 500) {
    ${fields} pageInfo { endCursor } edges { cursor index node { columns } }
  }
}`;
const PROGRESS = `subscription ($problem: ProblemInput!) {
  listProgress(problem: $problem) { isComplete readyCount job { id status } }
}`;

/** Gives a function that resolves to the next state for which `isWanted` holds. */
function follow(client, problem, transport) {
  const events = client.subscribe(PROGRESS, { problem }, transport);
  return async (isWanted = () => true) => {
    for (;;) {
      const state = (await events.next()).value.data.listProgress;
      if (isWanted(state)) return state;
    }
  };
}

function useGuest(server) {
  const guest = {};
  beforeEach(async () => {
    Object.assign(guest, connect(server.url, { token: await newGuestToken(server) }));
  });
  afterEach(() => guest.close());
  return guest;
}

const extensionsOf = async (client, query, variables) =>
  (await client.send(query, variables)).errors[0].extensions;

describe("while no job gets anywhere", () => {
  const admin = useServer(SETTINGS, ["--no-worker"]);
  const guest = useGuest(admin);
  afterEach(async () => {
    for (const { id } of (await admin.get("{ jobs { nodes { id } } }")).nodes)
      await admin.remove(id);
  });

  test.each([
    [{ n: 15 }, "2279184"],
    [{ n: 15, fundamental: true }, "285053"],
    [{ n: 15, blocked: [square(0, 0)] }, "2209668"],
  ])("%j is complete, also beside a job that was cancelled", async (problem, totalCount) => {
    await guest.cancel((await guest.start(problem)).id);
    expect(await pagesOf(guest, problem)({ last: 1 })).toMatchObject({
      totalCount,
      isComplete: true,
      pageInfo: { hasNextPage: false },
    });
  });

  test("the three reads give the same edges, and go on from each other's cursors", async () => {
    const problem = { n: 24 };
    const { edges } = await guest.get(SEARCH, { problem, first: 1000 });
    const next = await forwardPagesOf(guest, problem)({ first: 100, after: edges[99].cursor });
    expect(next).toMatchObject({ edges: edges.slice(100, 200), isComplete: false, job: null });
    for await (const { data } of guest.subscribe(stream(), {
      problem,
      after: next.pageInfo.endCursor,
    })) {
      expect(data.solutionStream.edges).toEqual(edges.slice(200, 700));
      const after = data.solutionStream.pageInfo.endCursor;
      expect((await guest.get(SEARCH, { problem, first: 300, after })).edges).toEqual(
        edges.slice(700),
      );
      break;
    }
    const pages = forwardPagesOf(guest, problem);
    expect((await pages({ first: 5, offset: 900 })).edges).toEqual(edges.slice(900, 905));
    expect((await pages({ last: 5, before: edges[900].cursor })).edges).toEqual(
      edges.slice(895, 900),
    );
  });

  test.each([
    [8, "4.LGJCMs3SIXcSlN-7MQrKAA"],
    [8, "s5.13572065.LGJCMs3SIXcSlN-7MQrKAA.eHcGh_6Vo63"],
    [24, "s5.024138adkiljhn9m57f6cegc.wjVgaenR55ypJDeBU8-7-0.i3_rVqmyuws"],
  ])("a cursor of n=%i that a release gave, %s, still works", async (n, after) => {
    const problem = { n };
    const expected = (await guest.get(SEARCH, { problem, first: 7 })).edges.slice(5);
    for (const query of [SEARCH, FORWARD_QUERY]) {
      expect((await guest.get(query, { problem, first: 2, after })).edges).toEqual(expected);
    }
  });

  test("a total, the last page and a far offset need a live job", async () => {
    const problem = { n: 16 };
    const reads = [
      [PAGE_QUERY, { problem }],
      [FORWARD_QUERY, { problem, last: 1 }],
      [FORWARD_QUERY, { problem, offset: 5_000_000 }],
    ];
    async function expectRefusals() {
      for (const read of reads) {
        expect(await extensionsOf(guest, ...read)).toEqual({ code: "NOT_SOLVED" });
      }
    }
    await expectRefusals();
    const { id } = await guest.start(problem);
    const [whole, ...empty] = await Promise.all(reads.map((read) => guest.get(...read)));
    expect([whole.totalCount, whole.edges.length, whole.job.id]).toEqual(["0", 100, id]);
    for (const page of empty)
      expect(page).toMatchObject({ edges: [], pageInfo: { hasNextPage: true } });

    await guest.cancel(id);
    await expectRefusals();
    await expect(pagesOfJob(guest, id)({})).rejects.toThrow("NOT_SOLVED");
    const ofJob = `{ job(id: "${id}") { solutions { pageInfo { hasNextPage } edges { cursor } } } }`;
    const { edges, pageInfo } = (await guest.get(ofJob)).solutions;
    expect([edges.length, pageInfo.hasNextPage]).toEqual([100, true]);
  });

  test("a refusal names the wider job, unless it is another's and has squares", async () => {
    const problem = { n: 17, blocked: [square(3, 3), square(8, 8)] };
    const unlisted = await admin.start({ n: 17, blocked: [square(3, 3)] }, { storage: "INDEX" });
    expect((await extensionsOf(admin, PAGE_QUERY, { problem })).jobId).toBe(unlisted.id);
    const reply = await guest.send(PAGE_QUERY, { problem });
    expect(JSON.stringify(reply)).not.toContain(unlisted.id);
    expect((await follow(guest, problem)()).job).toBeNull();

    const { id } = await admin.start({ n: 17 });
    for (const query of [PAGE_QUERY, COUNT]) {
      expect(await extensionsOf(guest, query, { problem })).toEqual({
        code: "NOT_SOLVED",
        jobId: id,
      });
    }
    expect(boardsOn(await forwardPagesOf(guest, problem)({ first: 3 }))).toHaveLength(3);
  });

  test("no job's end stops a stream, unless it asks for a total that is gone", async () => {
    const problem = { n: 16 };
    const { id } = await guest.start(problem);
    const [plain, totalled] = ["", "totalCount"].map((fields) =>
      admin.subscribe(stream(fields), { problem }, "sse"),
    );
    await Promise.all([plain.next(), totalled.next()]);
    await guest.cancel(id);
    await admin.remove(id);
    let [last, reached] = [null, 500];
    for await (last of totalled) if (last.data) reached += last.data.solutionStream.edges.length;
    expect(refusalIn(last)).toEqual(refusal("NOT_SOLVED", /needs the whole list/));
    let index = 500;
    for await (const { data } of plain) {
      expect(data.solutionStream.edges[0].index).toBe(String(index));
      if ((index += 500) > reached + 5000) break;
    }
    expect(index).toBeGreaterThan(reached + 5000);
  });

  test.each(["ws", "sse"])(
    "listProgress follows jobs that start, stop, resume and go, over %s",
    async (transport) => {
      const next = follow(guest, { n: 16 }, transport);
      const state = (job) => ({ isComplete: false, readyCount: "0", job });
      expect(await next()).toEqual(state(null));
      const { id } = await guest.start({ n: 16 });
      expect(await next()).toEqual(state({ id, status: "QUEUED" }));
      await guest.cancel(id);
      await next(({ job }) => job.status === "CANCELLED");
      await guest.start({ n: 15 });
      await guest.start({ n: 16 });
      expect(await next()).toEqual(state({ id, status: "QUEUED" }));
      await admin.remove(id);
      expect(await next()).toEqual(state(null));
    },
  );

  test("listProgress shares its reads among subscribers and problems", async () => {
    const followers = Array.from({ length: 60 }, (_, at) =>
      follow(guest, { n: 17, blocked: [square(at % 3, at % 10)] }),
    );
    await Promise.all(followers.map((next) => next()));
    const reads = () => admin.metric("queenside_subscription_reads_total");
    const before = await reads();
    await admin.start({ n: 17 });
    await Promise.all(followers.map((next) => next(({ job }) => job)));
    expect((await reads()) - before).toBeLessThan(10);
    const reply = await guest.send(PROGRESS, { problem: { n: 33 } }, "ws");
    expect(refusalIn(reply)).toEqual(refusal("LIMIT_EXCEEDED", /limit for listing is 32/));
  });
});

describe("with a worker", () => {
  const admin = useServer(SETTINGS);
  const guest = useGuest(admin);
  const filter = { n: 16, blocked: [square(5, 5)] };

  test("a filter of n=16 reads the same before, during and after each job", async () => {
    const next = follow(guest, filter);
    expect(await next()).toEqual({ isComplete: false, readyCount: "0", job: null });
    const pages = forwardPagesOf(guest, filter);
    const searched = await pages({ first: 1000, offset: 50_000 });

    const wider = await admin.solve({ n: 16 });
    expect(await next(({ isComplete }) => isComplete)).toEqual({
      isComplete: true,
      readyCount: "13969090",
      job: { id: wider.id, status: "COMPLETED" },
    });
    const after = searched.edges[499].cursor;
    expect((await pages({ first: 500, after })).edges).toEqual(searched.edges.slice(500));
    const far = await pages({ first: 1000, offset: 9_000_000 });
    const farAgain = () => pages({ first: 999, after: far.edges[0].cursor });

    const own = await guest.start(filter);
    for (const change of [() => {}, guest.cancel, admin.remove]) {
      await change(own.id);
      expect((await pagesOf(guest, filter)({ first: 0 })).totalCount).toBe("13969090");
      expect((await farAgain()).edges).toEqual(far.edges.slice(1));
    }

    const end = await pages({ last: 3 });
    await admin.remove(wider.id);
    await next(({ isComplete, job }) => !isComplete && !job);
    expect(await farAgain()).toMatchObject({ edges: far.edges.slice(1), isComplete: false });
    expect(await pages({ after: end.pageInfo.startCursor })).toMatchObject({
      edges: end.edges.slice(1),
      pageInfo: { hasNextPage: false },
    });
  });
});
