import type { ReactNode } from "react";
import { counted, withCommas } from "../../queens/wording.js";
import { graphql } from "../generated/gql.js";
import type { ReportFragment } from "../generated/graphql.js";

graphql(`
  fragment Report on CheckReport {
    n
    readAs
    boardCount
    isCompleteSet
    invalidCount
    invalid(first: 10) {
      line
      reason
    }
    duplicateCount
    duplicates(first: 10) {
      index
      firstIndex
    }
    missingCount
    missing(first: 5) {
      columns
    }
  }
`);

export function Report({ report }: { report: ReportFragment }): ReactNode {
  const { n, readAs, boardCount, invalid, duplicates, missing } = report;
  return (
    <div className="card">
      <h2 className="figure">{verdict(report)}</h2>
      <p className="quiet">
        {counted(boardCount, "board")} of size {n}, read as {readAs}.
      </p>
      <Faults
        name="wrong"
        count={report.invalidCount}
        examples={invalid.map(({ line, reason }) => `Line ${line}: ${reason}`)}
      />
      <Faults
        name="repeated"
        count={report.duplicateCount}
        examples={duplicates.map((d) => `Board ${d.index + 1} repeats board ${d.firstIndex + 1}.`)}
      />
      <Faults
        name="missing"
        count={Number(report.missingCount)}
        examples={missing?.map(({ columns }) => `Queens in columns ${columns.join(", ")}`) ?? []}
      />
    </div>
  );
}

function verdict({ isCompleteSet, invalidCount, boardCount }: ReportFragment): string {
  if (isCompleteSet) return "Correct and complete";
  if (boardCount === 1) return invalidCount ? "Not a solution" : "A valid solution";
  return invalidCount ? "Not every board is a solution" : "Valid, but not each solution once";
}

function Faults(props: { name: string; count: number; examples: string[] }): ReactNode {
  const { name, count, examples } = props;
  if (count === 0) return null;
  return (
    <div>
      <h3>
        {withCommas(count)} {name}
      </h3>
      <ul>
        {examples.map((example, index) => (
          <li key={index}>{example}</li>
        ))}
        {count > examples.length && <li>and {withCommas(count - examples.length)} more</li>}
      </ul>
    </div>
  );
}
