// The two reports of `queenside check`. Both come in pieces, as they name every finding.

import { MAX_N_AT_HAND, type Verdict } from "../check/verdict.js";
import { conflictText } from "../check/wording.js";
import { counted, withCommas } from "../queens/wording.js";
import { paint } from "./output.js";

export function* readableReport(verdict: Verdict): Generator<string> {
  const place = (index: number): string => `Board ${index + 1} (line ${verdict.lineOf(index)})`;
  yield `Read ${counted(verdict.boardCount, "board")} for n=${verdict.n} as ${verdict.readAs}.\n`;
  if (verdict.invalidCount > 0)
    yield "\nInvalid (rows and columns count from 0 at the top left):\n";
  for (const { index, reason, conflicts } of verdict.invalid()) {
    yield `  ${place(index)}: ${reason}\n`;
    for (const conflict of conflicts) {
      const text = conflictText(conflict);
      if (!reason.includes(text)) yield `    Also, ${text}.\n`;
    }
  }
  if (verdict.duplicateCount > 0) yield "\nRepeated:\n";
  for (const { index, firstIndex } of verdict.duplicates()) {
    yield `  ${place(index)} repeats ${place(firstIndex).toLowerCase()}.\n`;
  }
  if (verdict.missingCount) yield "\nMissing (the column of each row's queen, from 0):\n";
  for (const columns of verdict.missing()) yield `  ${columns.join(",")}\n`;
  yield `\n${conclusion(verdict)}\n`;
}

function conclusion(verdict: Verdict): string {
  const { invalidCount, duplicateCount, missingCount } = verdict;
  if (verdict.isCompleteSet) {
    return paint(process.stdout, "green", "Correct: every solution is there, exactly once.");
  }
  const counts = `${withCommas(invalidCount)} invalid, ${withCommas(duplicateCount)} repeated`;
  const missing =
    missingCount === null
      ? `. Missing boards are sought only up to n=${MAX_N_AT_HAND}.`
      : `, ${withCommas(missingCount)} missing.`;
  if (invalidCount + duplicateCount > 0) {
    return paint(process.stdout, "red", `Wrong: ${counts}${missing}`);
  }
  const word = missingCount === null ? "Not known to be complete" : "Incomplete";
  return paint(process.stdout, "yellow", `${word}: ${counts}${missing}`);
}

export function* jsonReport(verdict: Verdict): Generator<string> {
  const { n, readAs, boardCount, isCompleteSet, invalidCount, duplicateCount, missingCount } =
    verdict;
  yield JSON.stringify({ n, readAs, boardCount, isCompleteSet }).slice(0, -1);
  yield `,"invalidCount":${invalidCount},"invalid":`;
  yield* jsonList(verdict.invalid(), (board) => ({ ...board, conflicts: [...board.conflicts] }));
  yield `,"duplicateCount":${duplicateCount},"duplicates":`;
  yield* jsonList(verdict.duplicates());
  if (missingCount === null) {
    yield ',"missingCount":null,"missing":null';
  } else {
    // The count is a string, as it is in the API.
    yield `,"missingCount":"${missingCount}","missing":`;
    yield* jsonList(verdict.missing());
  }
  yield "}\n";
}

function* jsonList<Item>(
  items: Iterable<Item>,
  toValue = (item: Item): unknown => item,
): Generator<string> {
  let separator = "";
  yield "[";
  for (const item of items) {
    yield separator + JSON.stringify(toValue(item));
    separator = ",";
  }
  yield "]";
}
