import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { MAIN, queenside, shell } from "./command.js";

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "queenside-"));
afterAll(() => fs.rmSync(folder, { recursive: true }));

function save(name, content) {
  fs.writeFileSync(path.join(folder, name), content);
  return path.join(folder, name);
}

const SOLVER = save(
  "solver.sh",
  `read n; [ "$n" = "\${1#size=}" ] || exit 9
  case $n in 1) echo '[[0]]';; 2|3) echo '[]';; 4) echo '[[1,3,0,2],[2,0,3,1]]';; 5) echo 0 2 4 1 3;;
  6) seq 30 >&2; exit 3;; 7) kill -SEGV $$;; 8) yes;; 9) echo hello;; esac`,
);

test.concurrent("a program gets each size as an argument and as input", async () => {
  const { stdout, status } = await queenside(`check --n 1..4 -- sh ${SOLVER} size={n}`);
  expect(stdout).toMatch(/^n +time {2}verdict\n(\d +\d+\.\d\d s {2}Correct.*\n){4}$/);
  expect(status).toBe(0);
});

test.concurrent("the smallest size that fails gets its full report", async () => {
  const { stdout, status } = await queenside(`check --n 4..6 -- sh ${SOLVER} {n}`);
  expect(stdout).toMatch(/Incomplete.*\n6 .*Crashed\.\n\nn=5 is the smallest.*\nRead 1 board/);
  expect(status).toBe(1);
});

test.concurrent("each way to fail is a verdict of its own", async () => {
  const { stdout, status } = await queenside(`check --json --n 4..9 -- sh ${SOLVER} {n}`);
  expect(JSON.parse(stdout)).toMatchObject([
    { n: 4, verdict: "CORRECT", seconds: expect.any(Number), report: { boardCount: 2 } },
    { verdict: "WRONG", report: { missingCount: "9" } },
    {
      verdict: "CRASHED",
      cause: "The program ended with the status 3.",
      stderr: "21\n22\n23\n24\n25\n26\n27\n28\n29\n30",
    },
    { verdict: "CRASHED", cause: "The program was ended by SIGSEGV.", report: null },
    { verdict: "TOO_MUCH_OUTPUT" },
    { verdict: "UNREADABLE", cause: expect.stringContaining('"hello"') },
  ]);
  expect(status).toBe(2);
});

describe("no process is left behind", () => {
  /** A program whose child holds a named pipe open, so that the pipe ends when the child does. */
  async function withChild(name, rest) {
    const pipe = path.join(folder, name);
    await shell(`mkfifo ${pipe}`);
    const script = `exec 3>${pipe}; sleep 100 & echo started >&3; ${rest}`;
    const args = (...flags) => [MAIN, "check", "--n", "2", ...flags, "--", "sh", "-c", script];
    return [args, fs.createReadStream(pipe)];
  }

  test.each([
    ["ends", "echo []", /Correct/],
    ["times out", "echo stuck >&2; wait", /Timed out.*more than 2 s.*standard error:\n {2}stuck/s],
  ])("when the program %s", async (name, rest, words) => {
    const [args, pipe] = await withChild(name[0], rest);
    const { stdout } = spawn(process.execPath, args("--timeout", "2"));
    expect(await Promise.all([text(stdout), text(pipe)])).toEqual([
      expect.stringMatching(words),
      "started\n",
    ]);
  });

  test("when the command is interrupted", async () => {
    const [args, pipe] = await withChild("i", "wait");
    const command = spawn(process.execPath, args("--timeout", "100"));
    await once(pipe, "data");
    command.kill("SIGINT");
    const [[, signal]] = await Promise.all([once(command, "exit"), once(pipe, "close")]);
    expect(signal).toBe("SIGINT");
  });
});

test.concurrent("several files get a row each, and the first that fails its report", async () => {
  save(
    "a.txt",
    '// <meta charset="windows-1252">\n.♛..\n...♛\n♛...\n..♛.\n\n..♛.\n♛...\n...♛\n.♛..',
  );
  save("b.txt", "2413");
  save("c.txt", "PAR1\0\0");
  const { stdout, status } = await shell(`cd ${folder}; queenside check *.txt none`);
  expect(stdout).toMatch(
    /^file {3}verdict\na.txt {2}Correct.*\nb.txt {2}Incomplete.*\n(.*Cannot be read.\n){2}\nb.txt is/,
  );
  expect(status).toBe(2);
});

test.concurrent.each([
  ["check", /either files, or a program/],
  ["check -- true", /needs its sizes/],
  ["check --n 1..4 python3 queens.py", /for a program after "--"/],
  ["check --n 4 -- no-such-program", /Cannot run "no-such-program": no such file/],
  ["check --n 4 -- 'python3 queens.py'", /There is no shell/],
  ["check --n 4 -- ''", /Cannot run ""/],
  ["check --n 4 --timeout 0 -- true", /above 0/],
  ["check --format csv -", /grid, columns/],
  [`check ${process.execPath}`, /not text/],
])("%s is refused with its cause", async (args, cause) => {
  expect(await queenside(args)).toEqual({
    stdout: "",
    stderr: expect.stringMatching(cause),
    status: 2,
  });
});
