import { type ReactNode, useState } from "react";
import { queensOf, type Square } from "../../engine/queens/board.js";
import { plainProblem } from "../../engine/queens/problem.js";
import { conflictsAmong } from "../../engine/queens/rules.js";
import { counted, withCommas } from "../../engine/queens/wording.js";
import { Frame, Queens } from "../board/chessboard.js";
import { Attacks } from "../board/attacks.js";
import { Button } from "../controls/buttons.js";
import { Choice, NumberInput } from "../controls/fields.js";
import { graphql } from "../generated/gql.js";
import type { ReportFragment } from "../generated/graphql.js";

graphql(`
  fragment Report on CheckReport {
    n
    readAs
    countsFrom
    boardCount
    isCompleteSet
    diagnosis
    invalidCount
    invalid(first: $first) {
      index
      line
      reason
      text
      queens {
        row
        column
      }
    }
    duplicateCount
    duplicates(first: $first) {
      index
      line
      firstIndex
      queens {
        row
        column
      }
    }
    missingCount
    missing(first: $first) {
      columns
    }
    ignoredLineCount
    ignoredLines(first: $first) {
      line
      text
    }
  }
`);

const PAGE_SIZE = 12;
/** Each reply checks the whole text again, so it brings several pages. */
export const FINDINGS_PER_REPLY = 5 * PAGE_SIZE;

interface Finding {
  caption: string;
  queens?: readonly Square[];
  text?: string;
}

const placeOf = ({ index, line }: { index: number; line: number }): string =>
  `Board ${withCommas(index + 1)} (line ${withCommas(line)})`;

function findingsOf(report: ReportFragment): { name: string; count: number; items: Finding[] }[] {
  const from = report.countsFrom;
  const kinds = [
    {
      name: "wrong",
      count: report.invalidCount,
      items: report.invalid.map((board) => ({
        ...board,
        caption: `${placeOf(board)}: ${board.reason}`,
      })),
    },
    {
      name: "repeated",
      count: report.duplicateCount,
      items: report.duplicates.map((board) => ({
        ...board,
        caption: `${placeOf(board)} repeats board ${withCommas(board.firstIndex + 1)}.`,
      })),
    },
    {
      name: "missing",
      count: Number(report.missingCount),
      items: (report.missing ?? []).map(({ columns }) => ({
        caption: `Columns ${columns.map((column) => column + from).join(", ")}, counted from ${from}`,
        queens: queensOf(columns),
      })),
    },
    {
      name: report.ignoredLineCount === 1 ? "line not read" : "lines not read",
      count: report.ignoredLineCount,
      items: report.ignoredLines.map(({ line, text }) => ({ caption: `Line ${line}: ${text}` })),
    },
  ];
  return kinds.filter(({ count }) => count > 0);
}

interface Props {
  report: ReportFragment;
  /** The report's lists are still those of the offset before. */
  isLoading: boolean;
  onOffset: (offset: number) => void;
}

export function Report({ report, isLoading, onOffset }: Props): ReactNode {
  const { n, readAs, boardCount, diagnosis } = report;
  const [tone, sign, words] = verdict(report);
  const kinds = findingsOf(report);
  const [chosen, setChosen] = useState({ name: "", page: 1 });
  const kind = kinds.find(({ name }) => name === chosen.name) ?? kinds.at(0);
  const pageCount = Math.ceil((kind?.count ?? 0) / PAGE_SIZE);
  const start = ((chosen.page - 1) * PAGE_SIZE) % FINDINGS_PER_REPLY;

  function show(page: number, name = chosen.name): void {
    setChosen({ name, page });
    onOffset(FINDINGS_PER_REPLY * Math.floor(((page - 1) * PAGE_SIZE) / FINDINGS_PER_REPLY));
  }

  return (
    <>
      <div className={`card ${tone}`} role="status">
        <h2 className="figure">
          <span aria-hidden>{sign}</span> {words}
        </h2>
        {diagnosis && <p>{diagnosis}</p>}
        <p className="quiet">
          {counted(boardCount, "board")} of size {n}, read as {readAs}.
        </p>
      </div>
      {kind && (
        <section className="card" aria-label="Findings">
          <Choice
            label="Show"
            options={Object.fromEntries(
              kinds.map((k) => [k.name, `${withCommas(k.count)} ${k.name}`]),
            )}
            value={kind.name}
            onChange={(name) => show(1, name)}
          />
          {pageCount > 1 && (
            <div className="row spread">
              <span className="row">
                Page
                <NumberInput
                  label="Page"
                  value={chosen.page}
                  min={1}
                  max={pageCount}
                  onChange={show}
                />
                of {withCommas(pageCount)}
              </span>
              <span className="row">
                <Button
                  aria-label="Previous"
                  disabled={chosen.page === 1}
                  onClick={() => show(chosen.page - 1)}
                >
                  ←
                </Button>
                <Button
                  aria-label="Next"
                  disabled={chosen.page === pageCount}
                  onClick={() => show(chosen.page + 1)}
                >
                  →
                </Button>
              </span>
            </div>
          )}
          <ul className="findings" aria-busy={isLoading}>
            {kind.items.slice(start, start + PAGE_SIZE).map(({ caption, queens, text }, index) => (
              <li key={index}>
                {queens && (
                  <Frame n={n} className="small">
                    <Queens n={n} queens={queens} />
                    <Attacks n={n} attacks={conflictsAmong(plainProblem(n), queens)} />
                  </Frame>
                )}
                {caption}
                {text && <pre tabIndex={0}>{text}</pre>}
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}

/** A colour, a sign and words, so that none has to tell the verdict alone. */
function verdict(report: ReportFragment): [string, string, string] {
  const { isCompleteSet, invalidCount, boardCount, duplicateCount, missingCount } = report;
  if (isCompleteSet) return ["good", "✓", "Correct and complete"];
  if (invalidCount > 0) {
    return ["bad", "✗", boardCount === 1 ? "Not a solution" : "Not every board is a solution"];
  }
  if (boardCount === 1) return ["fair", "✓", "A valid solution, but not the whole set"];
  if (duplicateCount > 0) return ["fair", "!", "Valid, but some boards are repeated"];
  return [
    "fair",
    "!",
    missingCount === null ? "Valid, but not known to be all" : "Some solutions are missing",
  ];
}
