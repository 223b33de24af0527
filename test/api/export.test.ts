import { once } from "node:events";
import http from "node:http";
import fc from "fast-check";
import { fenOf, rowsOf } from "../../src/queens/board.js";
import { eventually } from "../support/eventually.js";
import { oracle } from "../support/oracle.js";
import { CSV_HASHES, refusal, refusalIn, sha256, toCsv } from "../support/pages.js";
import { SEED } from "../support/problems.js";
import { useServer } from "../support/server.js";

const server = useServer({ QUEENSIDE_MAX_EXPORTS: "2" });

const lines = (write) => (boards) => boards.map((board) => `${write(board)}\n`).join("");
const FILES = {
  JSON: (boards) => `${JSON.stringify(boards.map(rowsOf))}\n`,
  JSONL: lines((board) => JSON.stringify(rowsOf(board))),
  CSV: toCsv,
  FEN: lines(fenOf),
};

const urlOf = async (problem, format, storage) =>
  (await server.solve(problem, { storage }, `exportUrl(format: ${format})`)).exportUrl;

describe.each(Object.keys(FILES))("%s", (format) => {
  test.each([
    [{ n: 1 }, "BOARDS"],
    [{ n: 3 }, "BOARDS"],
    [{ n: 11 }, "BOARDS"],
    [{ n: 11 }, "INDEX"],
    [{ n: 5, rules: "NO_TOUCH" }, "BOARDS"],
  ])("of %j from %s is exact, and so is its length", async (problem, storage) => {
    const url = await urlOf(problem, format, storage);
    const expected = FILES[format](oracle(problem));
    expect(await (await fetch(url)).text()).toBe(expected);
    const { headers } = await fetch(url, { method: "HEAD" });
    expect(headers.get("content-length")).toBe(String(expected.length));
    expect(headers.get("content-disposition")).toContain(
      `queens-${problem.n}.${format.toLowerCase()}`,
    );
  });

  test("any range is that slice of the file", async () => {
    const url = await urlOf({ n: 7 }, format, "BOARDS");
    const file = FILES[format](oracle({ n: 7 }));
    const position = fc.nat(file.length - 1);
    await fc.assert(
      fc.asyncProperty(position, position, async (a, b) => {
        const [start, last] = [Math.min(a, b), Math.max(a, b)];
        const response = await fetch(url, { headers: { range: `bytes=${start}-${last}` } });
        expect(response.status).toBe(206);
        expect(response.headers.get("content-range")).toBe(`bytes ${start}-${last}/${file.length}`);
        expect(await response.text()).toBe(file.slice(start, last + 1));
      }),
      { seed: SEED, numRuns: 20, examples: [[file.length - 1, file.length - 1]] },
    );
  });
});

test.each(["BOARDS", "INDEX"])(
  "n=14 from %s, cut off and resumed, has its hash",
  async (storage) => {
    const url = await urlOf({ n: 14 }, "CSV", storage);
    const head = await fetch(url, { headers: { range: "bytes=0-7000000" } });
    const headers = { range: "bytes=7000001-", "if-range": head.headers.get("etag") };
    const parts = [await head.arrayBuffer(), await (await fetch(url, { headers })).arrayBuffer()];
    expect(sha256(Buffer.concat(parts.map((part) => Buffer.from(part))))).toBe(CSV_HASHES[14]);
  },
);

test("a range of another file is ignored, and one past the end is 416", async () => {
  const url = await urlOf({ n: 4 }, "CSV");
  const stale = await fetch(url, { headers: { range: "bytes=8-", "if-range": '"other"' } });
  expect([stale.status, await stale.text()]).toEqual([200, "1,3,0,2\n2,0,3,1\n"]);
  const past = await fetch(url, { headers: { range: "bytes=16-" } });
  expect([past.status, past.headers.get("content-range")]).toEqual([416, "bytes */16"]);
  expect(refusalIn(await past.json())).toEqual(refusal("BAD_USER_INPUT", /16 bytes/));
});

test("only a finished job with boards can be exported", async () => {
  const statusOf = async (name) => (await fetch(`${server.url}/export/${name}`)).status;
  const unfinished = await server.start({ n: 17 }, {}, "id exportUrl squareFrequency");
  await server.cancel(unfinished.id);
  const count = await server.solve({ n: 6 }, { goal: "COUNT" }, "id exportUrl");
  expect([unfinished.exportUrl, unfinished.squareFrequency, count.exportUrl]).toEqual([
    null,
    null,
    null,
  ]);
  expect(await statusOf(`${unfinished.id}.csv`)).toBe(409);
  expect(await statusOf(`${count.id}.csv`)).toBe(409);
  await server.remove(count.id);
  for (const name of [`${count.id}.csv`, `${unfinished.id}.xls`, "%00.csv"]) {
    expect(await statusOf(name)).toBe(404);
  }
});

test("stalled readers fill only the exports' own places, and leaving frees them", async () => {
  const url = await urlOf({ n: 14 }, "JSON", "BOARDS");
  const stall = async () => (await once(http.get(url, { agent: false }), "response"))[0];
  const readers = [await stall(), await stall()];
  const third = await fetch(url);
  expect(third.status).toBe(429);
  expect(refusalIn(await third.json())).toEqual(refusal("LIMIT_EXCEEDED", /2 exports at once/));
  expect(await server.get("{ solutions(problem: { n: 14 }) { totalCount } }")).toEqual({
    totalCount: "365596",
  });

  readers[0].destroy();
  await eventually(
    async () => (await fetch(url, { headers: { range: "bytes=0-1" } })).status === 206,
  );

  // A file whose job is deleted under its reader is cut off, and cannot pass for whole.
  await server.remove((await server.solve({ n: 14 }, { storage: "BOARDS" })).id);
  await expect(once(readers[1].resume(), "end")).rejects.toThrow("aborted");
});
