import { once } from "node:events";
import http from "node:http";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { asyncBufferFromUrl, parquetReadObjects } from "hyparquet";
import { oracle } from "../support/oracle.js";
import { CSV_HASHES, refusal, refusalIn, sha256, toCsv } from "../support/pages.js";
import { readParquet } from "../support/parquet.js";
import { constrainedProblems, SEED } from "../support/problems.js";
import { useServer } from "../support/server.js";

const server = useServer();

const LIST_URL = (args) => `query ($problem: ProblemInput!) {
  solutions(problem: $problem, first: 0) { exportUrl(${args}) }
}`;
const urlOf = async (problem, args) => (await server.get(LIST_URL(args), { problem })).exportUrl;
const textAt = async (url, headers) => (await fetch(url, { headers })).text();
const parquetAt = async (url) => readParquet(await (await fetch(url)).arrayBuffer());
const withIndexes = (boards, first = 0) => boards.map((board, i) => [first + i, ...board]);

describe("slices", () => {
  const sources = fc.oneof(
    fc.tuple(fc.record({ n: fc.integer({ min: 7, max: 9 }) }), fc.constantFrom("BOARDS", "INDEX")),
    fc.tuple(fc.constant({ n: 6, rules: "NO_TOUCH" }), fc.constant("BOARDS")),
    fc.tuple(constrainedProblems(7, 9), fc.constant(null)),
  );

  test("joined, they are the whole list, from any source and in any format", async () => {
    await fc.assert(
      fc.asyncProperty(sources, fc.nat(400), fc.nat(200), async ([problem, storage], a, b) => {
        const job = storage && (await server.solve(problem, { storage }));
        const urls = (format) =>
          Promise.all(
            [`limit: ${a}`, `offset: ${a}, limit: ${b}`, `offset: ${a + b}`].map(async (slice) => {
              const args = `format: ${format}, ${slice}`;
              return job
                ? (await server.job(job.id, `exportUrl(${args})`)).exportUrl
                : urlOf(problem, args);
            }),
          );
        const read = async (format, readOne = textAt) =>
          Promise.all((await urls(format)).map((url) => readOne(url)));
        const boards = oracle(problem);
        expect((await read("CSV, index: true")).join("")).toBe(toCsv(withIndexes(boards)));
        const tables = await read("PARQUET, index: true", parquetAt);
        expect(tables.flatMap(({ rows }) => rows)).toEqual(withIndexes(boards));
        const arrays = (await read("JSON")).flatMap((text) => JSON.parse(text));
        expect(arrays.map((rows) => rows.map((row) => row.indexOf("Q")))).toEqual(boards);
      }),
      { seed: SEED, numRuns: 15 },
    );
  });

  test("each is a file with its own length, ETag, name and ranges", async () => {
    const args = "format: CSV, header: true, index: true, offset: 95, limit: 10";
    const job = await server.solve(
      { n: 9 },
      {},
      `url: exportUrl(${args}) size: exportSize(${args})`,
    );
    const rows = withIndexes(oracle({ n: 9 })).slice(95, 105);
    const file = `index,row0,row1,row2,row3,row4,row5,row6,row7,row8\n${toCsv(rows)}`;
    const response = await fetch(job.url);
    expect([await response.text(), job.size]).toEqual([file, String(file.length)]);
    expect(Object.fromEntries(response.headers)).toMatchObject({
      "content-length": job.size,
      "content-disposition": expect.stringContaining("queens-9.offset-95.limit-10.csv"),
    });
    for (let start = 0; start < file.length; start += 7) {
      const range = `bytes=${start}-${start + 30}`;
      expect(await textAt(job.url, { range })).toBe(file.slice(start, start + 31));
    }

    const others = ["", "offset: 95", "limit: 10", "offset: 95, limit: 10", "index: true"];
    const etags = [response.headers.get("etag")];
    for (const other of others) {
      const url = await urlOf({ n: 9 }, `format: CSV ${other}`);
      etags.push((await fetch(url, { method: "HEAD" })).headers.get("etag"));
    }
    expect(new Set(etags).size).toBe(etags.length);
  });

  test("a query string cuts one too, and past the end it is empty", async () => {
    const url = await urlOf({ n: 9 }, "format: CSV");
    const slice = toCsv(oracle({ n: 9 }).slice(100, 105));
    expect(await textAt(`${url}?offset=100&limit=5&utm_source=mail`)).toBe(slice);
    const packed = await fetch(`${url}.gz?offset=100&limit=5`);
    expect(gunzipSync(await packed.arrayBuffer()).toString()).toBe(slice);
    expect(await textAt(`${url}?offset=${"9".repeat(400)}`)).toBe("");
    expect(await textAt(await urlOf({ n: 9 }, "offset: 352"))).toBe("[]\n");
  });
});

describe("n=14 as Parquet, in two groups", () => {
  const args = "format: PARQUET";
  const solve = () =>
    server.solve({ n: 14 }, {}, `url: exportUrl(${args}) size: exportSize(${args})`);

  test("cut off and resumed, has its size and the CSV's boards", async () => {
    const { url, size } = await solve();
    const head = await fetch(url, { headers: { range: "bytes=0-1000000" } });
    const etag = head.headers.get("etag");
    const rest = await fetch(url, { headers: { range: "bytes=1000001-", "if-range": etag } });
    const bytes = Buffer.concat([await buffer(head.body), await buffer(rest.body)]);
    const { rows, bounds } = await readParquet(bytes);
    expect([sha256(toCsv(rows)), String(bytes.length)]).toEqual([CSV_HASHES[14], size]);
    const topRow = (from, to) => ({ min: rows[from][0], max: rows.at(to)[0], isExact: true });
    expect(bounds.map(([row0]) => row0)).toEqual([topRow(0, 2 ** 18 - 1), topRow(2 ** 18, -1)]);

    const statusFor = async (tag) =>
      (await fetch(url, { method: "HEAD", headers: { "if-none-match": tag } })).status;
    // Release 0.3.0 had other bytes, under this tag.
    const released = `W/${etag.replace("-r2", "")}`;
    expect([await statusFor(etag), await statusFor(released)]).toEqual([304, 200]);
  });

  test("hyparquet reads it by address, with more ranges at once than there are places", async () => {
    const { url } = await solve();
    const columns = Array.from({ length: 14 }, (_, row) => `row${row}`);
    const [rowStart, rowEnd] = [2 ** 18 - 1, 2 ** 18 + 1];
    const file = await asyncBufferFromUrl({ url });
    const readings = columns.map((name) =>
      parquetReadObjects({ file, columns: [name], rowStart, rowEnd }),
    );
    const read = await Promise.all(readings);
    const boards = [0, 1].map((board) => columns.map((name, row) => read[row][board][name]));
    const slice = `format: CSV, offset: ${rowStart}, limit: 2`;
    expect(toCsv(boards)).toBe(await textAt(await urlOf({ n: 14 }, slice)));
  });
});

test("readers that leave while they wait for a thread are no fault", async () => {
  const { exportUrl } = await server.solve({ n: 14 }, {}, "exportUrl(format: PARQUET)");
  const open = async () => (await once(http.get(exportUrl, { agent: false }), "response"))[0];
  for (let round = 0; round < 3; round++) {
    const readers = await Promise.all([open(), open()]);
    readers.forEach((reader) => reader.destroy());
    await textAt(exportUrl);
  }
  expect(server.logs.filter(({ level }) => level >= 40)).toEqual([]);
});

test("a list with no job has the file that its job would give", async () => {
  const problem = { n: 10, fundamental: true };
  const before = await fetch(await urlOf(problem, "format: FEN"));
  const after = await fetch((await server.solve(problem, {}, "exportUrl(format: FEN)")).exportUrl);
  expect(before.url).not.toBe(after.url);
  expect(before.headers.get("etag")).toBe(after.headers.get("etag"));
  expect(await before.text()).toBe(await after.text());
});

test("each list has its file's size, and a file name of its own", async () => {
  const query = `query ($problem: ProblemInput!) {
    solutions(problem: $problem, first: 0) { exportUrl(format: CSV) exportSize(format: CSV) }
  }`;
  const squares = [{ row: 0, column: 3 }];
  const names = [];
  for (const more of [{}, { fundamental: true }, { queens: squares }, { blocked: squares }]) {
    const problem = { n: 8, ...more };
    const { exportUrl, exportSize } = await server.get(query, { problem });
    const response = await fetch(exportUrl);
    expect(exportSize).toBe(String((await response.text()).length));
    names.push(/filename="?([^"]*)/.exec(response.headers.get("content-disposition"))[1]);
  }
  const keyed = expect.stringMatching(/^queens-8-[\w-]{8}\.csv$/);
  expect(names).toEqual(["queens-8.csv", "queens-8-fundamental.csv", keyed, keyed]);
  expect(names[2]).not.toBe(names[3]);
});

test("a list that is not complete has no file", async () => {
  const { id, problem } = await server.start({ n: 17 }, {}, "id problem { id }");
  await server.cancel(id);
  expect(await urlOf({ n: 17 }, "format: CSV")).toBeNull();
  const errorAt = async () => {
    const response = await fetch(`${server.url}/export/${problem.id}.csv`);
    expect(response.status).toBe(409);
    return refusalIn(await response.json());
  };
  expect(await errorAt()).toEqual(refusal("NOT_SOLVED", /needs the whole list.*resume/));
  await server.remove(id);
  expect(await errorAt()).toEqual(refusal("NOT_SOLVED", /mutation/));
});

describe("bad options", () => {
  test.each([
    ["offset: -1", ".offset--1.json", /offset must not be negative/],
    ["limit: -1", ".json?limit=-1", /limit must not be negative/],
    ["format: FEN, index: true", ".index.fen", /Only CSV and PARQUET have an index/],
    ["format: PARQUET, header: true", ".header.parquet", /Only CSV has a header/],
    ["format: PARQUET, gzip: true", ".parquet.gz", /Leave gzip out/],
    [null, ".csv?offset=1e3", /offset must be a number of boards, in digits alone, not "1e3"/],
    [null, ".csv?ofset=1", /no parameter "ofset". Did you mean "offset"/],
    [null, ".csv?header=true", /Give header in the file's name/],
    [null, ".csv?limit=", /limit must be a number/],
    [null, ".limit-ten.csv", /limit must be a number/],
    [null, ".csv?offset=1&offset=2", /offset twice/],
    [null, ".limit-5.csv?limit=2", /limit twice/],
  ])("%s and %s are refused", async (args, ending, words) => {
    const expected = refusal("BAD_USER_INPUT", words);
    const url = await urlOf({ n: 4 }, "format: JSON");
    const response = await fetch(url.replace(/\.json$/, ending));
    expect([response.status, refusalIn(await response.json())]).toEqual([400, expected]);
    if (!args) return;
    expect(refusalIn(await server.send(LIST_URL(args), { problem: { n: 4 } }))).toEqual(expected);
  });
});
