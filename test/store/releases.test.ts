// What a release has stored must open whole in every later one. Never edit or remove a file.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { isFundamental } from "../../src/engine/queens/symmetry.js";
import { connect } from "../support/client.js";
import { withDatabase } from "../support/database.js";
import { oracle } from "../support/oracle.js";
import { allBoards, CSV_HASHES, pagesOf, sha256 } from "../support/pages.js";
import { createStorage, startApi } from "../support/server.js";

const FOLDER = "test/store/releases";
const REGIONS = { n: 5, rules: "NO_TOUCH", regions: ["aabbb", "aabcc", "ddbcc", "ddeec", "adeee"] };

const isDump = (file) => file.endsWith(".sql");
// An embedded data directory opens alike whatever servers the run is given, so once is enough.
const files = fs
  .readdirSync(FOLDER)
  .filter((file) => isDump(file) || !process.env.TEST_DATABASE_URL);

describe.each(files)("the database of %s", (file) => {
  let storage, server, stored;
  beforeAll(async () => {
    storage = await createStorage();
    if (!isDump(file)) {
      execFileSync("tar", ["-xzf", `${FOLDER}/${file}`, "-C", storage.env.QUEENSIDE_DATA_DIR]);
    }
    stored = await withDatabase(storage.env, async ({ sql }) => {
      if (isDump(file)) await sql(fs.readFileSync(`${FOLDER}/${file}`, "utf8"));
      return (await sql('SELECT id, status FROM public."Job"')).rows;
    });
    server = await startApi({ ...storage.env, QUEENSIDE_ADMIN_TOKEN: "a-token-of-a-good-length" });
  });
  afterAll(() => server.stop().then(storage.dispose));

  /** The dump's own job for a problem, which must have had this status. */
  async function storedJob(status, problem, input, fields = "") {
    const job = await server.solve(problem, input, `id status ${fields}`);
    expect(stored).toContainEqual({ id: job.id, status });
    expect(job.status).toBe("COMPLETED");
    return job;
  }
  const download = async ({ exportUrl }) => (await fetch(exportUrl)).text();

  const sinceVersion4 = [
    { n: 7, rules: "TOROIDAL" },
    { n: 10, rules: "SUPERQUEEN" },
    { n: 7, blocked: [{ row: 3, column: 3 }] },
  ].filter(() => !/^0\.[1-3]\./.test(file));

  test.each([
    [{ n: 8 }, oracle({ n: 8 })],
    [{ n: 9, fundamental: true }, oracle({ n: 9 }).filter(isFundamental)],
    [REGIONS, oracle(REGIONS)],
    ...sinceVersion4.map((problem) => [problem, oracle(problem)]),
  ])("has the boards of %j", async (problem, boards) => {
    await storedJob("COMPLETED", problem);
    expect(await allBoards(pagesOf(server, problem))).toEqual(boards);
  });

  test("has its jobs as the admin's, who asked for them", async () => {
    const { nodes } = await server.get("{ jobs(filter: { mine: true }) { nodes { id } } }");
    expect(nodes.map(({ id }) => id).sort()).toEqual(stored.map(({ id }) => id).sort());
  });

  test("lists for the public only its jobs with no queens, blocked squares or regions", async () => {
    const { nodes } = await server.get(
      "{ jobs { nodes { id problem { queens { row } blocked { row } regions } } } }",
    );
    const open = nodes.filter(({ problem }) => Object.values(problem).every((of) => !of?.length));
    expect(open.length).toBeLessThan(nodes.length);
    const listed = await connect(server.url).get("{ jobs { nodes { id } } }");
    expect(listed.nodes).toEqual(open.map(({ id }) => ({ id })));
  });

  test("keeps its cursors and its one board", async () => {
    const page = await pagesOf(server, { n: 8 })({ first: 1, after: "49.LGJCMs3SIXcSlN-7MQrKAA" });
    expect(page.edges[0].node.columns).toEqual([4, 1, 3, 6, 2, 7, 5, 0]);
    const problem = { n: 40, queens: [{ row: 3, column: 3 }] };
    const { board } = await storedJob("COMPLETED", problem, { goal: "ONE" }, "board { columns }");
    expect([board.columns[3], new Set(board.columns).size]).toEqual([3, 40]);
  });

  test("finishes its half-finished jobs", async () => {
    const fields = "exportUrl(format: CSV) squareFrequency";
    const indexed = await storedJob("RUNNING", { n: 14 }, {}, fields);
    const csv = await download(indexed);
    expect(sha256(csv)).toBe(CSV_HASHES[14]);
    expect(indexed.squareFrequency[0][0]).toBe("11892");

    const narrowed = await pagesOf(server, { n: 14, blocked: [{ row: 13, column: 0 }] })({
      last: 1,
    });
    expect(narrowed).toMatchObject({ job: null, totalCount: String(365_596 - 11_892) });

    const cornered = { n: 14, queens: [{ row: 13, column: 0 }] };
    expect(await download(await storedJob("RUNNING", cornered, {}, fields))).toBe(
      csv.match(/^.*,0\n/gm).join(""),
    );
    const count = await storedJob("RUNNING", { n: 17 }, { goal: "COUNT" }, "solutionCount");
    expect(count.solutionCount).toBe("95815104");
  });

  test("has needed no repair, also to filter by its tallies", async () => {
    const narrowed = { n: 8, blocked: [{ row: 4, column: 4 }] };
    expect(await allBoards(pagesOf(server, narrowed))).toEqual(oracle(narrowed));
    expect(await server.metric("queenside_damaged_jobs")).toBe(0);
  });
});
