import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { text } from "node:stream/consumers";

export const MAIN = path.resolve("dist/cli/main.js");

/** Runs a shell command in which `queenside` is the built command. */
export async function shell(command, { input = "", env = {} } = {}) {
  const script = `queenside() { "${process.execPath}" "${MAIN}" "$@"; }\n${command}`;
  const child = spawn("sh", ["-c", script], { env: { PATH: process.env.PATH, ...env } });
  child.stdin.on("error", () => {}).end(input);
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { stdout, stderr, status };
}

export const queenside = (args, options) => shell(`queenside ${args}`, options);

export const printed = (stdout) => ({ stdout, stderr: "", status: 0 });
