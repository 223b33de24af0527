// Node 20 counts the host's cores even in a container with a CPU quota, so the quota is read here.

import fs from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";

/** Empty for a file that is not there, as on any system but Linux. */
function read(...names: string[]): string {
  try {
    return fs.readFileSync(path.join(...names), "utf8").trim();
  } catch {
    return "";
  }
}

/** In cores. Version 2 of cgroups has one file for it, and version 1 has two. */
function quotaOf(root: string, group: string): number {
  const version1 = (name: string): string => read(root, "sys/fs/cgroup/cpu", group, name);
  const text =
    read(root, "sys/fs/cgroup", group, "cpu.max") ||
    `${version1("cpu.cfs_quota_us")} ${version1("cpu.cfs_period_us")}`;
  const [quota, period] = text.split(" ").map(Number);
  return quota > 0 && period > 0 ? quota / period : Infinity;
}

const withParents = (group: string): string[] =>
  group === "/" ? [group] : [group, ...withParents(path.posix.dirname(group))];

/** The cores that this process can keep busy. A group's quota also binds the groups inside it. */
export function usableCores(root = "/"): number {
  const lines = read(root, "proc/self/cgroup").matchAll(/^\d+:(?:|.*\bcpu\b.*):(\/.*)$/gm);
  const groups = [...lines].flatMap(([, group]) => withParents(group));
  const quota = Math.min(...groups.map((group) => quotaOf(root, group)));
  return Math.min(availableParallelism(), Math.ceil(quota));
}
