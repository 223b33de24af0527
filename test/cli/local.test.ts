import { createHash } from "node:crypto";
import fs from "node:fs";
import { oracle } from "../support/oracle.js";
import { readParquet } from "../support/parquet.js";
import { printed, queenside, shell } from "./command.js";

const csv = (boards) => boards.map((board) => `${board}\n`).join("");

describe("solve", () => {
  test.concurrent("gives the plain search's boards under constraints", async () => {
    const problem = { n: 9, queens: [{ row: 8, column: 2 }], blocked: [{ row: 0, column: 0 }] };
    const result = await queenside("solve 9 --queen 8,2 --block 0,0 --format csv");
    expect(result).toEqual(printed(csv(oracle(problem))));
  });

  test.concurrent("keeps the order across threads and the mirrored half", async () => {
    const { stdout } = await queenside("solve 14 --format csv --threads 2");
    expect(createHash("sha256").update(stdout).digest("hex")).toBe(
      "a2e73376584a075bc2f11435198ddee0c2bfa3133e5fc84a87113e02b6e9a33a",
    );
  });

  test.concurrent("writes Parquet in groups, but not to a terminal", async () => {
    const { stdout } = await shell("queenside solve 14 --format parquet --limit 300000 | base64");
    const { rows, bounds } = await readParquet(Buffer.from(stdout, "base64"));
    const text = await queenside("solve 14 --format csv --limit 300000");
    expect([csv(rows) === text.stdout, bounds.length]).toEqual([true, 2]);

    const env = { NODE_OPTIONS: "--import=data:text/javascript,process.stdout.isTTY=true" };
    const refused = await queenside("solve 4 --format parquet", { env });
    expect(refused).toEqual({ stdout: "", stderr: expect.stringMatching(/> boards/), status: 2 });
  });

  test.concurrent("prints one board of a size too large to list", async () => {
    const { stdout } = await shell(
      "queenside solve 300 --limit 1 --format fen | queenside check - --json",
    );
    expect(JSON.parse(stdout)).toMatchObject({ n: 300, boardCount: 1, invalid: [], missing: null });
  });

  test.concurrent("--random prints a new solution each time", async () => {
    const solve = "queenside solve 100 --random --format csv";
    const { stdout } = await shell(`{ ${solve}; ${solve}; } | queenside check - --json`);
    expect(JSON.parse(stdout)).toMatchObject({
      n: 100,
      boardCount: 2,
      invalid: [],
      duplicates: [],
    });
  });

  test.concurrent("ends quietly when its reader leaves", async () => {
    const result = await shell('{ queenside solve 14; echo "status $?" >&2; } | head -n 1');
    expect(result).toMatchObject({ stdout: "Q.............\n", stderr: "status 0\n" });
  });
});

test.concurrent("count adds up shards from several threads", async () => {
  expect(await queenside("count 16 --block 0,0 --threads 2")).toEqual(printed("14336284\n"));
});

describe("check", () => {
  test.concurrent("names every finding, past the API's limits", async () => {
    const { stdout, status } = await queenside("check - --json --n 11", { input: "[]" });
    const report = JSON.parse(stdout);
    expect([status, report.missingCount, report.missing.length]).toEqual([1, "2680", 2680]);
  });

  test.concurrent("reads UTF-16", async () => {
    const input = Buffer.from("\ufeff2413\r\n3142\r\n", "utf16le");
    expect((await queenside("check -", { input })).status).toBe(0);
  });
});

test.concurrent.each([
  ["solve eight", /'eight' is invalid.*whole number/],
  ["solve 8 --queen 9,9", /off the board/],
  ["solve 40", /limit for listing is 32/],
  ["solve 8 --symmetry mirror", /half-turn or quarter-turn/],
  ["solve 8 --rules torus", /classic, no-touch, toroidal or superqueen/],
  ["solve 8 --seed 1", /--seed is for --random/],
  ["solve 8 --random --limit 3", /cannot be used with/],
  ["count 9..4", /rising range/],
  ["count 1..33", /limit for counting is 32/],
  ["count 4..8 --queen 5,5", /off the board: with n=4/],
  ["check no-such-file", /Cannot read no-such-file: no such file/],
  ["check -", /holds no board/],
])("%s fails with one line and the status 2", async (args, cause) => {
  const { stdout, stderr, status } = await queenside(args);
  expect({ stdout, status }).toEqual({ stdout: "", status: 2 });
  expect(stderr).toMatch(/^queenside: .*\n$/);
  expect(stderr).toMatch(cause);
});

test.concurrent("--version is the package's", async () => {
  const { version } = JSON.parse(fs.readFileSync("package.json", "utf8"));
  expect(await queenside("--version")).toEqual(printed(`${version}\n`));
});

test.concurrent("the local commands load nothing of the server", async () => {
  const commands = "queenside solve 6 | queenside check - && queenside count 6";
  const { stderr, status } = await shell(commands, { env: { NODE_DEBUG: "esm" } });
  const loaded = stderr.matchAll(
    /Storing file:\S*\/(?:dist|node_modules)\/((?:service\/)?[\w@-]+)\//g,
  );
  expect(new Set(Array.from(loaded, ([, folder]) => folder))).toEqual(
    new Set([
      "commander",
      "encoding-sniffer",
      "service/exports",
      "@exodus",
      "cli",
      "assets",
      "engine",
      "service/threads",
    ]),
  );
  expect(status).toBe(0);
});
