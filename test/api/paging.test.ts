import fc from "fast-check";
import { oracle } from "../support/oracle.js";
import {
  allBoards,
  boardsOn,
  CSV_HASHES,
  forwardPagesOf,
  PAGE_QUERY,
  pagesOf,
  pagesOfJob,
  refusal,
  refusalIn,
  sha256,
  toCsv,
} from "../support/pages.js";
import { SEED } from "../support/problems.js";
import { useServer } from "../support/server.js";

const server = useServer();

const indexesOn = (page) => page.edges.map(({ index }) => Number(index));

describe.each(["from scratch", "BOARDS", "INDEX"])("ten boards, %s", (source) => {
  let pages, cursors;
  beforeAll(async () => {
    // The cursors come from another source than the pages, as they may.
    cursors = (await pagesOf(server, { n: 5 })({})).edges.map(({ cursor }) => cursor);
    pages =
      source === "from scratch"
        ? pagesOf(server, { n: 5 })
        : pagesOfJob(server, (await server.solve({ n: 5 }, { storage: source })).id);
  });

  test.each([
    [{ first: 3 }, "012", false, true],
    [{ first: 3, after: 2 }, "345", true, true],
    [{ first: 3, after: 6 }, "789", true, false],
    [{ first: 3, after: 9 }, "", true, false],
    [{ first: 0 }, "", false, true],
    [{ last: 0 }, "", true, false],
    [{ first: 11 }, "0123456789", false, false],
    [{ last: 3 }, "789", true, false],
    [{ last: 3, before: 7 }, "456", true, true],
    [{ last: 3, before: 3 }, "012", false, true],
    [{ first: 2, after: 2, before: 6 }, "34", true, true],
    [{ first: 5, after: 2, before: 6 }, "345", true, false],
    [{ first: 5, last: 2 }, "34", true, true],
    [{ first: 2, offset: 4 }, "45", true, true],
    [{ first: 2, offset: "4", after: 0 }, "12", true, true],
    [{ last: 2, offset: 9 }, "89", true, false],
    [{ offset: "99999999999999999999999" }, "", true, false],
    [{ first: null, last: null, offset: null }, "0123456789", false, false],
  ])("%j gives %j", async (args, digits, hasPreviousPage, hasNextPage) => {
    const page = await pages({ ...args, after: cursors[args.after], before: cursors[args.before] });
    const indexes = [...digits].map(Number);
    expect(indexesOn(page)).toEqual(indexes);
    expect(boardsOn(page)).toEqual(indexes.map((index) => oracle({ n: 5 })[index]));
    expect(page.pageInfo).toEqual({
      hasPreviousPage,
      hasNextPage,
      startCursor: cursors[indexes[0]] ?? null,
      endCursor: cursors[indexes.at(-1)] ?? null,
    });
  });
});

test("a page has 100 boards unless told", async () => {
  expect((await pagesOf(server, { n: 9 })({})).edges).toHaveLength(100);
});

test("any walk forwards and backwards stays on the list", async () => {
  const expected = oracle({ n: 12 });
  await server.solve({ n: 12 });
  const pages = pagesOf(server, { n: 12 });
  const steps = fc.array(fc.tuple(fc.boolean(), fc.integer({ min: 1, max: 400 })), {
    maxLength: 6,
  });
  // These lie beside the ends, a chunk's edge and the mirror's middle.
  const starts = fc.constantFrom(0, 4000, 7000, 7150, 10_100, 14_199);
  await fc.assert(
    fc.asyncProperty(starts, steps, async (offset, steps) => {
      let page = await pages({ first: 1, offset });
      let [from, to] = [offset, offset + 1];
      for (const [isForward, size] of steps) {
        const { hasNextPage, hasPreviousPage, startCursor, endCursor } = page.pageInfo;
        expect([hasPreviousPage, hasNextPage]).toEqual([from > 0, to < expected.length]);
        if (isForward ? !hasNextPage : !hasPreviousPage) continue;
        [from, to] = isForward
          ? [to, Math.min(to + size, expected.length)]
          : [Math.max(from - size, 0), from];
        page = await pages(
          isForward ? { first: size, after: endCursor } : { last: size, before: startCursor },
        );
        expect(toCsv(boardsOn(page))).toBe(toCsv(expected.slice(from, to)));
      }
    }),
    { seed: SEED, numRuns: 25 },
  );
});

test("the usual loop, started with the job, gets each board of n=14 once", async () => {
  await server.start({ n: 14 });
  const query = `query ($after: String) { solutions(problem: { n: 14 }, first: 1000, after: $after) {
    pageInfo { hasNextPage endCursor } edges { node { fen } }
  } }`;
  const pages = async ({ after }) => {
    const { pageInfo, edges } = await server.get(query, { after });
    const columnsOf = (fen) => fen.split("/").map((rank) => parseInt(`0${rank}`));
    return {
      pageInfo,
      edges: edges.map(({ node }) => ({ node: { columns: columnsOf(node.fen) } })),
    };
  };
  expect(sha256(toCsv(await allBoards(pages)))).toBe(CSV_HASHES[14]);
});

test.each(["BOARDS", "INDEX"])(
  "%s can be paged while it runs, and once cancelled",
  async (storage) => {
    const problem = { n: storage === "BOARDS" ? 17 : 19 };
    const { id } = await server.start(problem, { storage });
    const pages = pagesOf(server, problem);
    let head;
    await server.until(id, async () => (head = await pages({ first: 1 })).totalCount > 0);
    expect(boardsOn(head)[0].slice(0, 3)).toEqual([0, 2, 4]);
    expect(head).toMatchObject({ isComplete: false, pageInfo: { hasNextPage: true } });

    const ahead = await pages({ offset: 90_000_000 });
    const { endCursor } = ahead.pageInfo;
    expect(endCursor).toMatch(/^89999999\./);
    for (const page of [ahead, await pages({ after: endCursor })]) {
      expect(page).toMatchObject({ edges: [], pageInfo: { hasNextPage: true, endCursor } });
    }
    const tail = await pages({ last: 1 });
    expect(indexesOn(tail)).toEqual([Number(tail.totalCount) - 1]);

    // A part is not the total of a list that nobody is solving, but it can still be read.
    await server.cancel(id);
    expect(refusalIn(await server.send(PAGE_QUERY, { problem })).code).toBe("NOT_SOLVED");
    const { edges } = await forwardPagesOf(
      server,
      problem,
    )({ first: 1, offset: tail.edges[0].index });
    expect(edges).toEqual(tail.edges);
    await server.remove(id);
  },
);

test("bad arguments are refused by name", async () => {
  const { endCursor } = (await pagesOf(server, { n: 6 })({ first: 1 })).pageInfo;
  for (const [args, code, words] of [
    [{ first: -1 }, "BAD_USER_INPUT", /first is -1/],
    [{ last: 1001 }, "LIMIT_EXCEEDED", /last is 1001.*1,000/],
    [{ first: 2 ** 31 - 1 }, "LIMIT_EXCEEDED", /first is/],
    [{ offset: -1 }, "BAD_USER_INPUT", /offset must not be negative/],
    [{ offset: "ten" }, "BAD_USER_INPUT", /whole number/],
    [{ offset: 1.5 }, "BAD_USER_INPUT", /whole number/],
    [{ after: "garbled" }, "BAD_USER_INPUT", /after is "garbled"/],
    [{ after: "" }, "BAD_USER_INPUT", /not a cursor/],
    [{ before: endCursor }, "BAD_USER_INPUT", /another problem/],
    [{ problem: { n: 6 }, after: `9${endCursor}` }, "BAD_USER_INPUT", /altered/],
  ]) {
    const reply = await server.send(PAGE_QUERY, { problem: { n: 8 }, ...args });
    expect(refusalIn(reply)).toEqual(refusal(code, words));
  }
});
