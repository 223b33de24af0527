import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { checkText } from "../../dist/engine/check/tasks.js";
import { boardsOf, joinRuns, rowsOf } from "../../dist/engine/queens/board.js";
import { plainProblem } from "../../dist/engine/queens/problem.js";
import { listBoards } from "../../dist/engine/solver/enumerate.js";
import { QUEENSIDE, timedProcess } from "../command.js";
import { interleaved, ratio, timed } from "../measure.js";

const ROUNDS = 3;
const PARSE_FILE = 'JSON.parse(fs.readFileSync(process.argv[1], "utf8"))';

const jsonOf = (n, write) =>
  JSON.stringify(boardsOf(joinRuns([...listBoards(plainProblem(n))]), n).map(write));

async function measure(folder, text) {
  const file = path.join(folder, "boards.json");
  fs.writeFileSync(file, text);
  return interleaved(ROUNDS, {
    command: () => timedProcess(QUEENSIDE, "check", file),
    parsingProcess: () => timedProcess("-e", PARSE_FILE, file),
    call: () => timed(() => checkText(text, null)),
    parse: () => timed(() => JSON.parse(text)),
  });
}

export async function run({ report }) {
  const compare = (measure, ours, theirs) => report({ measure, ...ratio(ours, theirs), atMost: 3 });
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "queenside-"));
  try {
    for (const [notation, write] of [
      ["LeetCode's JSON", rowsOf],
      ["column lists in JSON", (board) => [...board]],
    ]) {
      const [small, large] = [13, 14].map((n) => jsonOf(n, write));
      const { command, parsingProcess, call, parse } = await measure(folder, large);
      const name = `n=14 as ${notation}`;
      compare(`${name}: the command, to a process that parses it`, command, parsingProcess);
      compare(`${name}: checking, to the bare JSON.parse call`, call, parse);
      const smaller = await interleaved(ROUNDS, {
        call: () => timed(() => checkText(small, null)),
      });
      report({
        measure: `${name}: time per byte, to that of n=13`,
        value: call / large.length / (smaller.call / small.length),
        detail: `${large.length} and ${small.length} bytes`,
      });
    }
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}
