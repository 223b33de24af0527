// The published problems for the goal ONE, and two ways to decide each: ours, and CaDiCaL's.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { parseProblem } from "../dist/engine/queens/problem.js";
import { attackBetween, isSolution } from "../dist/engine/queens/rules.js";
import { plan, solve } from "../dist/engine/solver/one/strategy.js";

const FOLDER = path.resolve(process.env.TEST_DATA_DIR ?? "../shared/data", "published");

/** False, having said why, if the data or the peer is absent. */
export function canRun() {
  const absent = [
    !fs.existsSync(FOLDER) && `no published data at ${FOLDER}: set TEST_DATA_DIR`,
    spawnSync("cadical", ["--version"]).error && "cadical is not installed",
  ].filter(Boolean);
  if (absent.length > 0) console.log(`| Skipped | | | ${absent.join("; ")} |`);
  return absent.length === 0;
}

export function readProblems(name) {
  const lines = fs.readFileSync(`${FOLDER}/${name}.jsonl`, "utf8").trim().split("\n");
  return lines.map((line) => {
    const { id, n, blocked, solvable } = JSON.parse(line);
    const squares = blocked.map(([row, column]) => ({ row, column }));
    return { id, solvable, problem: parseProblem({ n, blocked: squares }) };
  });
}

/** Gives each problem to both in turn, on one thread. Returns their total times and tallies. */
export function race(problems, limitSeconds = Infinity) {
  const totals = { ours: { seconds: 0, decided: 0 }, cadical: { seconds: 0, decided: 0 } };
  for (const { id, problem, solvable } of problems) {
    const formula = formulaOf(problem);
    const deciders = {
      ours: () => decideInShards(problem, limitSeconds),
      cadical: () => decideWithCadical(formula, limitSeconds),
    };
    for (const [name, decide] of Object.entries(deciders)) {
      const start = performance.now();
      const answer = decide();
      totals[name].seconds += (performance.now() - start) / 1000;
      if (answer === null) continue;
      if (answer !== solvable) throw new Error(`The answer of ${name} to ${id} is wrong.`);
      totals[name].decided++;
    }
  }
  return totals;
}

export const timesOf = ({ ours, cadical }) =>
  `${ours.seconds.toFixed(2)} s against ${cadical.seconds.toFixed(2)} s`;

function decideInShards(problem, limitSeconds) {
  const deadline = performance.now() + 1000 * limitSeconds;
  const { shards } = plan(problem);
  for (const shard of shards) {
    if (performance.now() > deadline) return null;
    const { board, rest } = solve(problem, shard);
    if (board && !isSolution(problem, board)) throw new Error(`${board} is not a solution.`);
    if (board) return true;
    shards.push(...rest);
  }
  return false;
}

function decideWithCadical(formula, limitSeconds) {
  const limit = limitSeconds === Infinity ? [] : ["-t", String(limitSeconds)];
  const { status, stderr } = spawnSync("cadical", ["-q", ...limit], { input: formula });
  const answer = { 0: null, 10: true, 20: false }[status];
  if (answer === undefined) throw new Error(`cadical failed: ${stderr}`);
  return answer;
}

/** A variable for each open square, a clause for each row and column, and one for each attack. */
function formulaOf(problem) {
  const { n } = problem;
  const blocked = new Set(problem.blocked.map(({ row, column }) => row * n + column));
  const open = [...Array(n * n).keys()]
    .filter((at) => !blocked.has(at))
    .map((at, index) => ({ row: Math.floor(at / n), column: at % n, variable: index + 1 }));
  const clauses = [];
  for (let line = 0; line < n; line++) {
    for (const axis of ["row", "column"]) {
      clauses.push(open.filter((square) => square[axis] === line).map(({ variable }) => variable));
    }
  }
  for (const a of open) {
    for (const b of open.slice(a.variable)) {
      if (attackBetween(problem, a, b)) clauses.push([-a.variable, -b.variable]);
    }
  }
  const lines = clauses.map((clause) => `${clause.join(" ")} 0\n`);
  return `p cnf ${open.length} ${clauses.length}\n${lines.join("")}`;
}
