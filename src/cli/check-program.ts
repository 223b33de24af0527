// Runs a solver for one size. Only the command does this, never the server.

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { getSystemErrorMap } from "node:util";
import { badInput, quote } from "../engine/queens/errors.js";

export interface Run {
  output: Buffer[];
  seconds: number;
  /** The end of its standard error. */
  stderr: string;
  /** Why the output is no answer. */
  failure?: { outcome: "CRASHED" | "TIMED_OUT" | "TOO_MUCH_OUTPUT"; cause: string };
}

const STDERR_TAIL = { characters: 2000, lines: 10 };
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;
/** Windows has no process groups, so there only the program itself is ended. */
const HAS_GROUPS = process.platform !== "win32";

/** All of n=12 as boxed grids takes 19 MB, and all of n=15 as LeetCode's JSON 620 MB. */
const maxOutputMib = (n: number): number => (n <= 12 ? 64 : 1024);

export async function runProgram(words: string[], n: number, maxSeconds: number): Promise<Run> {
  const [program, ...args] = words.map((word) => word.replaceAll("{n}", String(n)));
  const started = performance.now();
  const child = await start(program, args);
  const target = (HAS_GROUPS ? -1 : 1) * Number(child.pid);
  const run: Run = { output: [], seconds: 0, stderr: "" };

  function kill(): void {
    try {
      process.kill(target, "SIGKILL");
    } catch {
      // They have all ended.
    }
  }
  function stop(failure: Run["failure"]): void {
    run.failure ??= failure;
    kill();
    // A process that has left the group may still hold the pipes.
    child.stdout.destroy();
    child.stderr.destroy();
  }
  /** The terminal's signals do not reach another group. */
  function passOn(signal: NodeJS.Signals): void {
    kill();
    process.kill(process.pid, signal);
  }

  const cause = `The program ran for more than ${maxSeconds} s. --timeout gives it longer.`;
  const timer = setTimeout(() => stop({ outcome: "TIMED_OUT", cause }), 1000 * maxSeconds);
  for (const signal of STOP_SIGNALS) process.once(signal, passOn);
  process.once("exit", kill);
  let bytes = 0;
  child.stdout.on("data", (chunk: Buffer) => {
    run.output.push(chunk);
    if ((bytes += chunk.length) <= maxOutputMib(n) * 2 ** 20) return;
    const cause = `The program printed more than ${maxOutputMib(n)} MiB. Look for an endless loop.`;
    stop({ outcome: "TOO_MUCH_OUTPUT", cause });
  });
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    run.stderr = (run.stderr + text).slice(-STDERR_TAIL.characters);
  });
  // A program need not read its input.
  child.stdin.on("error", () => {}).end(`${n}\n`);
  child.on("exit", () => {
    run.seconds = (performance.now() - started) / 1000;
    kill();
  });

  const [status, signal] = (await once(child, "close")) as [number | null, string | null];
  clearTimeout(timer);
  for (const signal of STOP_SIGNALS) process.off(signal, passOn);
  process.off("exit", kill);
  const ending = signal ? `was ended by ${signal}` : `ended with the status ${status}`;
  if (status !== 0) run.failure ??= { outcome: "CRASHED", cause: `The program ${ending}.` };
  run.stderr = run.stderr.trimEnd().split("\n").slice(-STDERR_TAIL.lines).join("\n");
  return run;
}

async function start(program: string, args: string[]): Promise<ChildProcessWithoutNullStreams> {
  try {
    // In a group of its own, so that whatever it starts can be ended with it.
    const child = spawn(program, args, { detached: HAS_GROUPS });
    await once(child, "spawn");
    return child;
  } catch (error) {
    const fix = /\s/.test(program)
      ? "There is no shell: give the program and each argument as a word of its own."
      : 'A program in this folder is "./NAME", and a script needs its interpreter first.';
    throw badInput(`Cannot run ${quote(program)}: ${systemCause(error as Error)}. ${fix}`);
  }
}

/** Such as "no such file or directory", without the code and the call. */
export function systemCause({ errno = 0, message }: NodeJS.ErrnoException): string {
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}
