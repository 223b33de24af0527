import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { openEmbedded } from "../../src/service/embedded/index.js";
import { lockDirectory } from "../../src/service/embedded/lock.js";
import { scratchFolders } from "./scratch.js";

const newFolder = scratchFolders();

describe("the lock", () => {
  test.each([
    ["a short path", ""],
    ["a path too long for a socket", "x".repeat(150)],
  ])("has one holder at a time, on %s", async (_, name) => {
    const directory = path.join(newFolder(), name);
    const attempts = await Promise.allSettled([1, 2, 3, 4].map(() => lockDirectory(directory)));
    const holders = attempts.filter(({ status }) => status === "fulfilled");
    expect(holders).toHaveLength(1);

    await expect(openEmbedded(directory)).rejects.toThrow(
      `Cannot open the data directory ${directory}: it is in use by another process.`,
    );
    holders[0].value();
    (await lockDirectory(directory))();
  });
});

test("data of another Postgres major is refused, and left unlocked and untouched", async () => {
  const directory = newFolder();
  fs.mkdirSync(`${directory}/pgdata`);
  fs.writeFileSync(`${directory}/pgdata/PG_VERSION`, "17\n");
  await expect(openEmbedded(directory)).rejects.toThrow(
    "it holds data of Postgres 17, and this release reads Postgres 19.",
  );
  expect(fs.readdirSync(`${directory}/pgdata`)).toEqual(["PG_VERSION"]);
  expect(fs.readdirSync(`${directory}/lock`)).toEqual([]);
});

test("a file in the directory's place is refused in one line", async () => {
  const file = path.join(newFolder(), "file");
  fs.writeFileSync(file, "");
  await expect(openEmbedded(file)).rejects.toThrow(/^Cannot open the data directory .*EEXIST.*\.$/);
});

test("a commit reaches the operating system's fsync, and a read does not", async () => {
  const script = fileURLToPath(new URL("count-fsyncs.js", import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, [script, newFolder()]);
  const { commit, read } = JSON.parse(stdout);
  expect(commit).toBeGreaterThan(0);
  expect(read).toBe(0);
});
