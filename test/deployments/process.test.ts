import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { usableCores } from "../../src/service/threads/cores.js";
import { scratchFolders } from "../embedded/scratch.js";
import { eventually } from "../support/eventually.js";
import { launch } from "../support/server.js";
import { complaintsOf, expectToSolve, useSite } from "./site.js";

const site = useSite();
const newFolder = scratchFolders();
const preloading = (code) => ({
  nodeArgs: ["--import", `data:text/javascript,${encodeURIComponent(code)}`],
});

test("under nice -n 19, with no right to raise a priority", async () => {
  const unprivileged = process.getuid() === 0 ? ["setpriv", "--bounding-set=-sys_nice"] : [];
  const wrapper = [...unprivileged, "nice", "-n", "19"];
  const server = await site.start({ DATABASE_URL: await site.database() }, ["serve"], { wrapper });
  await expectToSolve(server);
  const threads = fs.readdirSync(`/proc/${server.pid}/task`);
  expect(new Set(threads.map((id) => os.getPriority(Number(id))))).toEqual(new Set([19]));
  expect(complaintsOf(server)).toEqual([]);
});

describe("threads that cannot start", () => {
  /** While the file is there, new threads fail, and so do those that run. */
  const failingWhile = (file) =>
    preloading(`
      import fs from "node:fs";
      import { isMainThread } from "node:worker_threads";
      function check() {
        if (fs.existsSync(${JSON.stringify(file)})) throw new Error("no room for a thread");
      }
      if (!isMainThread) check(), setInterval(check, 50).unref();`);

  test.each([["worker"], ["serve", "--no-worker"]])("stop the start of %s", async (...args) => {
    const env = { DATABASE_URL: await site.database() };
    expect(await site.refusal(env, args, failingWhile(newFolder()))).toMatch(
      /Threads cannot do their work: .*no room for a thread.* QUEENSIDE_THREADS/,
    );
  });

  test("later on are in the log and /readyz, until they can again", async () => {
    const file = `${newFolder()}/fail`;
    const env = { DATABASE_URL: await site.database() };
    const server = await site.start(env, ["serve"], failingWhile(file));
    fs.writeFileSync(file, "");
    await server.logged(({ err }) => err?.message.includes("no room for a thread"));
    await eventually(async () => (await server.readiness()).threads === "down");
    expect(await server.readiness()).toMatchObject({ code: 503, database: "up", queue: "up" });
    fs.rmSync(file);
    await eventually(async () => (await server.readiness()).code === 200);
    await expectToSolve(server);
  });
});

test("threads that start slowly are waited for, past the deadline of a request", async () => {
  const file = `${newFolder()}/wait`;
  fs.writeFileSync(file, "");
  const { nodeArgs } = preloading(`
    import fs from "node:fs";
    import { setTimeout as sleep } from "node:timers/promises";
    import { isMainThread } from "node:worker_threads";
    while (!isMainThread && fs.existsSync(${JSON.stringify(file)})) await sleep(50);`);
  const env = { DATABASE_URL: await site.database(), PORT: "0" };
  const server = launch(["serve", "--no-worker"], env, { nodeArgs });
  try {
    await server.logged(({ msg }) => msg.startsWith("Threads are slow to start"));
    fs.rmSync(file);
    expect((await fetch(`${await server.ready}/readyz`)).status).toBe(200);
    expect(server.logs.filter(({ level }) => level > 30)).toHaveLength(1);
  } finally {
    await server.kill();
  }
});

describe("a CPU quota", () => {
  /** A stand-in for the root of a container's file system. */
  function rootWith(groups, files) {
    const root = newFolder();
    const entries = Object.entries(files).map(([name, text]) => [`sys/fs/cgroup/${name}`, text]);
    for (const [name, text] of [["proc/self/cgroup", groups], ...entries]) {
      fs.mkdirSync(path.dirname(`${root}/${name}`), { recursive: true });
      fs.writeFileSync(`${root}/${name}`, `${text}\n`);
    }
    return root;
  }
  const version1 = (quota) => ({ "cpu/cpu.cfs_quota_us": quota, "cpu/cpu.cfs_period_us": 100000 });
  const ALL = os.availableParallelism();

  test.each([
    ["of half a core", "0::/", { "cpu.max": "50000 100000" }, 1],
    ["of one and a half", "0::/", { "cpu.max": "150000 100000" }, Math.min(2, ALL)],
    ["above the cores", "0::/", { "cpu.max": "900000000 100000" }, ALL],
    ["that is not set", "0::/", { "cpu.max": "max 100000" }, ALL],
    ["on a parent", "0::/a/b", { "a/cpu.max": "100000 100000", "a/b/cpu.max": "max 100000" }, 1],
    ["in version 1", "5:cpuset:/\n4:cpu,cpuacct:/docker/1f", version1(100000), 1],
    ["that is not set, in version 1", "4:cpu,cpuacct:/", version1(-1), ALL],
    ["with no cgroups", "", {}, ALL],
  ])("%s", (_, groups, files, cores) => expect(usableCores(rootWith(groups, files))).toBe(cores));

  test("sets a worker's threads", async () => {
    const root = rootWith("0::/", { "cpu.max": "100000 100000" });
    const inContainer = preloading(`
      import fs from "node:fs";
      const { readFileSync } = fs;
      fs.readFileSync = (file, ...rest) =>
        readFileSync(/^.(sys.fs|proc.self).cgroup/.test(file) ? "${root}" + file : file, ...rest);`);
    const env = { DATABASE_URL: await site.database(), QUEENSIDE_THREADS: "" };
    const worker = await site.start(env, ["worker"], inContainer);
    expect(worker.logs.find(({ threads }) => threads).threads).toBe(1);
    await expectToSolve(await site.start(env, ["serve", "--no-worker"]));
  });
});

test("an inherited HOST is named, with a remedy that works", async () => {
  const env = { DATABASE_URL: await site.database(), HOST: "my-laptop" };
  const [, HOST] = /"my-laptop".*variable HOST.* HOST=(\S+)\.$/.exec(await site.refusal(env));
  await expectToSolve(await site.start({ ...env, HOST }));
});

test("engines admits the versions of Node that Prisma does, and no others", () => {
  const nodeOf = (folder) => JSON.parse(fs.readFileSync(`${folder}/package.json`)).engines.node;
  expect(nodeOf(".")).toBe(nodeOf("node_modules/@prisma/client"));
});
