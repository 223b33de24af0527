import { once } from "node:events";
import http from "node:http";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { fenOf, rowsOf } from "../../src/engine/queens/board.js";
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
    expect(headers.get("content-disposition")).toMatch(
      new RegExp(`queens-${problem.n}\\b.*\\.${format.toLowerCase()}`),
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
  const count = await server.solve({ n: 6 }, { goal: "COUNT" }, "id exportUrl exportSize");
  expect([unfinished.exportUrl, unfinished.squareFrequency, count.exportUrl]).toEqual([
    null,
    null,
    null,
  ]);
  expect(count.exportSize).toBeNull();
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

describe("a header and gzip", () => {
  const exportOf = (n, layout, gzip = false) =>
    server.solve({ n }, {}, `url: exportUrl(${layout}, gzip: ${gzip}) size: exportSize(${layout})`);

  test.each([
    [4, "row0,row1,row2,row3\n1,3,0,2\n2,0,3,1\n"],
    [3, "row0,row1,row2\n"],
  ])("n=%i with a header is exact in every range", async (n, file) => {
    const { url, size } = await exportOf(n, "format: CSV, header: true");
    expect([size, await (await fetch(url)).text()]).toEqual([String(file.length), file]);
    for (let start = 0; start < file.length; start++) {
      const response = await fetch(url, { headers: { range: `bytes=${start}-${start + 9}` } });
      expect(await response.text()).toBe(file.slice(start, start + 10));
    }
  });

  test.each([
    ...Object.keys(FILES).map((format) => `format: ${format}`),
    "format: CSV, header: true",
  ])("the .gz file of %s holds the plain one, and exportSize is its length", async (layout) => {
    for (const n of [3, 11]) {
      const [plain, packed] = [await exportOf(n, layout), await exportOf(n, layout, true)];
      const file = await (await fetch(plain.url)).text();
      const response = await fetch(packed.url, { headers: { range: "bytes=5-" } });
      expect([packed.url, packed.size]).toEqual([`${plain.url}.gz`, String(file.length)]);
      expect(response.status).toBe(200);
      expect(Object.fromEntries(response.headers)).toMatchObject({
        "content-type": "application/gzip",
        "content-disposition": expect.stringMatching(/queens-\d+\.\w+\.gz$/),
        "accept-ranges": "none",
      });
      expect(gunzipSync(await response.arrayBuffer()).toString()).toBe(file);
    }
  });

  test("each variant has an ETag of its own", async () => {
    const etags = new Set();
    for (const header of [false, true]) {
      for (const gzip of [false, true]) {
        const { url } = await exportOf(4, `format: CSV, header: ${header}`, gzip);
        etags.add((await fetch(url, { method: "HEAD" })).headers.get("etag").replace("W/", ""));
      }
    }
    expect(etags.size).toBe(4);
  });

  test("only CSV has a header", async () => {
    const { id } = await server.solve({ n: 4 });
    const expected = refusal("BAD_USER_INPUT", /Only CSV has a header/);
    for (const field of ["exportUrl", "exportSize"]) {
      const query = encodeURIComponent(`{ job(id: "${id}") { ${field}(header: true) } }`);
      const headers = { "content-type": "application/json" };
      const response = await fetch(`${server.url}/graphql?query=${query}`, { headers });
      expect(refusalIn(await response.json())).toMatchObject(expected);
    }
    expect((await fetch(`${server.url}/export/${id}.header.fen`)).status).toBe(400);
  });
});

describe("preconditions and ranges", () => {
  const FILE = "1,3,0,2\n2,0,3,1\n";
  const ERROR = expect.stringContaining("BAD_USER_INPUT");
  const DATE = "Sat, 01 Jan 2000 00:00:00 GMT";

  test.each([
    [{ "accept-encoding": "gzip, br" }, 200, FILE],
    [{ "accept-encoding": "gzip, br", range: "bytes=8-" }, 206, "2,0,3,1\n"],
    [{ range: "bytes=-4" }, 206, "3,1\n"],
    [{ range: "bytes=-17" }, 206, FILE],
    [{ range: "bytes=-0" }, 416, ERROR],
    [{ range: "BYTES=0-2" }, 206, "1,3"],
    [{ range: "boards=99-" }, 200, FILE],
    [{ range: "bytes=0-1,8-9" }, 200, FILE],
    [{ range: "bytes=a-b" }, 200, FILE],
    [{ "if-match": '"other", ETAG', range: "bytes=0-2" }, 206, "1,3"],
    [{ "if-match": "*" }, 200, FILE],
    [{ "if-match": '"other"' }, 412, ERROR],
    [{ "if-match": "W/ETAG" }, 412, ERROR],
    [{ "if-match": '"other"', "if-none-match": "ETAG", range: "bytes=99-" }, 412, ERROR],
    [{ "if-none-match": "ETAG", range: "bytes=99-" }, 304, ""],
    [{ "if-none-match": '"other", W/ETAG', "cache-control": "no-cache" }, 304, ""],
    [{ "if-none-match": "*" }, 304, ""],
    [{ "if-none-match": '"other"', range: "bytes=0-2" }, 206, "1,3"],
    [{ "if-modified-since": DATE, "if-unmodified-since": DATE }, 200, FILE],
    [{ "if-range": "W/ETAG", range: "bytes=0-2" }, 200, FILE],
    [{ "if-range": DATE, range: "bytes=99-" }, 200, FILE],
  ])("%j gives %i", async (template, status, body) => {
    const url = await urlOf({ n: 4 }, "CSV");
    const etag = (await fetch(url, { method: "HEAD" })).headers.get("etag");
    const headers = Object.entries(template).map(([name, text]) => [
      name,
      text.replace("ETAG", etag),
    ]);
    const response = await fetch(url, { headers });
    expect([response.status, await response.text()]).toEqual([status, body]);
  });

  test("the end of an empty file is that file", async () => {
    const response = await fetch(await urlOf({ n: 3 }, "CSV"), { headers: { range: "bytes=-5" } });
    expect([response.status, await response.text()]).toEqual([200, ""]);
  });

  test("a released address keeps its length and ETag for a client that accepts compression", async () => {
    const url = await urlOf({ n: 11 }, "CSV");
    const response = await fetch(url, { headers: { "accept-encoding": "gzip, br" } });
    const { length } = await response.text();
    const sent = ["content-encoding", "content-length", "etag"].map((name) =>
      response.headers.get(name),
    );
    expect(sent).toEqual([null, String(length), expect.stringMatching(/^"[^"]+-CSV"$/)]);
  });
});
