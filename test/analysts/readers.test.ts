// Exports as real tools read them, and the recipes of docs/exports.md as they are printed.

import { execFile, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { oracle } from "../support/oracle.js";
import { sha256 } from "../support/pages.js";
import { MAIN, useServer } from "../support/server.js";
import { startPostgres } from "../support/services.js";
import { onlyIf } from "../support/skip.js";

const { status } = spawnSync("sh", [
  "-c",
  "duckdb -version && python3 -c 'import pandas, pyarrow, polars'",
]);
const NOTICE =
  "the analysts' tests. Put duckdb, and a python3 with pandas, pyarrow and polars, on PATH.";

/** Each prints queens.parquet as CSV. */
const READERS = {
  DuckDB: `duckdb -c "COPY (FROM 'queens.parquet') TO '/dev/stdout' (HEADER)"`,
  pandas: `python3 -c "import pandas; print(pandas.read_parquet('queens.parquet').to_csv(index=False), end='')"`,
  polars: `python3 -c "import polars; print(polars.read_parquet('queens.parquet').write_csv(), end='')"`,
};

/** The first block of code below a heading, as a shell command. */
function recipeOf(heading) {
  const section = fs.readFileSync("docs/exports.md", "utf8").split(`# ${heading}\n`)[1];
  const [, language, code] = /```(\w+)\n([^]*?)```/.exec(section);
  const program = { python: "python3 -", js: "node --input-type=module -" }[language];
  return program ? `${program} <<'END'\n${code}END` : code;
}

onlyIf(
  status === 0,
  NOTICE,
  describe,
)("analysts' tools", () => {
  const server = useServer({ QUEENSIDE_MAX_EXPORTS: "4" });
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), "queenside-analysts-"));
  fs.symlinkSync(fs.realpathSync("node_modules"), path.join(cwd, "node_modules"));
  afterAll(() => fs.rmSync(cwd, { recursive: true }));

  async function shell(command, variables) {
    const options = { cwd, env: { ...process.env, ...variables }, maxBuffer: 1e8 };
    return (await promisify(execFile)("sh", ["-ec", command], options)).stdout;
  }
  const urlOf = async (problem, args) =>
    (await server.get(`{ solutions(problem: { ${problem} }) { exportUrl(${args}) } }`)).exportUrl;
  const textAt = async (url) => (await fetch(url)).text();

  test.each([
    ["n: 1", "index: false"],
    ["n: 3", "index: true"],
    ["n: 14", "index: true, offset: 7"],
    ["n: 14, queens: [{ row: 7, column: 3 }]", "index: false"],
    ["n: 17, symmetry: QUARTER_TURN", "index: true, limit: 101"],
  ])("each reads the CSV's table from the Parquet of %s with %s", async (problem, args) => {
    await server.solve({ n: 14 });
    const csv = await textAt(await urlOf(problem, `format: CSV, header: true, ${args}`));
    await shell(`curl -fsS -o queens.parquet ${await urlOf(problem, `format: PARQUET, ${args}`)}`);
    for (const [name, command] of Object.entries(READERS)) {
      expect([name, sha256(await shell(`${command} | cat`))]).toEqual([name, sha256(csv)]);
    }
  });

  test("each reads the command's file of one large board", async () => {
    const solve = `node ${MAIN} solve 200 --limit 1 --format`;
    const line = await shell(`${solve} parquet > queens.parquet; ${solve} csv`);
    for (const command of Object.values(READERS)) {
      expect(await shell(`${command} | tail -n 1`)).toBe(line);
    }
  });

  test("none takes a bound that is not exact for a value", async () => {
    const url = await urlOf("n: 10, queens: [{ row: 7, column: 3 }]", "format: PARQUET");
    const printed = await shell(`curl -fsS -o queens.parquet ${url}
      duckdb -csv -noheader -c "SELECT min(row7), max(row7) FROM 'queens.parquet'"
      python3 -c "import polars; print(*polars.scan_parquet('queens.parquet').select(
        a=polars.min('row7'), b=polars.max('row7')).collect().row(0), sep=',')"`);
    expect(printed).toBe("3,3\n3,3\n");
  });

  test.each([
    ["polars", 0.1],
    ["hyparquet", 0.5],
  ])("the recipe for %s fetches less than %f of a file by its address", async (heading, part) => {
    const args = "format: PARQUET, index: true";
    const file = await server.solve(
      { n: 15 },
      {},
      `url: exportUrl(${args}) size: exportSize(${args})`,
    );
    let bytes = 0;
    const meter = http.createServer(({ method, headers }, response) => {
      const forwarded = http.request(file.url, { method, headers }, (reply) => {
        reply.on("data", ({ length }) => (bytes += length));
        reply.pipe(response.writeHead(reply.statusCode, reply.headers));
      });
      forwarded.end();
    });
    await once(meter.listen(0, "127.0.0.1"), "listening");
    const EXPORT_URL = `http://127.0.0.1:${meter.address().port}/queens.parquet`;
    await shell(recipeOf(heading), { EXPORT_URL }).finally(() => meter.close());
    expect(bytes).toBeGreaterThan(0);
    expect(bytes).toBeLessThan(part * file.size);
  });

  /** How many boards of n=8 have their first queen in each column, as a table's rows print it. */
  const COUNTS = new RegExp(
    [4, 8, 16, 18, 18, 16, 8, 4].map((count, i) => `${i}\\D+${count}\\b`).join(".*\\n\\D*"),
  );

  test.each(["DuckDB", "pandas", "polars"])("the recipe for %s runs", async (heading) => {
    const EXPORT_URL = await urlOf("n: 8", "format: PARQUET, index: true");
    expect(await shell(recipeOf(heading), { EXPORT_URL })).toMatch(COUNTS);
  });

  test("the recipe for hyparquet runs", async () => {
    const EXPORT_URL = await urlOf("n: 8", "format: PARQUET, index: true");
    const rows = oracle({ n: 8 })[50].map((column, row) => `row${row}: ${column}`);
    const printed = await shell(recipeOf("hyparquet"), { EXPORT_URL });
    expect(printed.match(/\w+: \w+/g)).toEqual(["index: 50n", ...rows]);
  });

  test("the recipe for Postgres runs", async () => {
    const EXPORT_URL = await urlOf("n: 8", "format: CSV, header: true, index: true, gzip: true");
    const postgres = await startPostgres();
    const loading = shell(recipeOf("Postgres"), { EXPORT_URL, MY_DATABASE: postgres.url });
    expect(await loading.finally(postgres.dispose)).toMatch(COUNTS);
  });

  test("eight readers get the whole list between them, with only four places", async () => {
    const EXPORT_URL = await urlOf("n: 12", "format: CSV");
    const joined = await shell(`${recipeOf("Slices")}cat part?.csv`, { EXPORT_URL });
    expect(joined).toBe(await textAt(EXPORT_URL));
  });
});
