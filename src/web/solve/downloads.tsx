// Every board of a complete list, as a file.

import { useQuery } from "@apollo/client/react";
import type { ReactNode } from "react";
import type { ExportFormat } from "../../engine/queens/formats.js";
import type { Problem } from "../../engine/queens/problem.js";
import { counted } from "../../engine/queens/wording.js";
import { Notice } from "../controls/notices.js";
import { graphql } from "../generated/gql.js";
import { fileSize } from "../wording.js";

const DOWNLOADS = graphql(`
  query Downloads($problem: ProblemInput!) {
    solutions(problem: $problem, first: 0) {
      totalCount
      JSON: exportUrl(format: JSON)
      JSON_BYTES: exportSize(format: JSON)
      JSONL: exportUrl(format: JSONL)
      JSONL_BYTES: exportSize(format: JSONL)
      CSV: exportUrl(format: CSV)
      CSV_BYTES: exportSize(format: CSV)
      FEN: exportUrl(format: FEN)
      FEN_BYTES: exportSize(format: FEN)
      PARQUET: exportUrl(format: PARQUET)
      PARQUET_BYTES: exportSize(format: PARQUET)
    }
  }
`);

const NAMES: Record<ExportFormat, string> = {
  JSON: "JSON",
  JSONL: "JSONL",
  CSV: "CSV",
  FEN: "FEN",
  PARQUET: "Parquet",
};
/** A download of this many bytes asks first. */
const LARGE = 1e9;

export function Downloads({ problem }: { problem: Problem }): ReactNode {
  const { data, error, refetch } = useQuery(DOWNLOADS, {
    variables: { problem },
    fetchPolicy: "no-cache",
    // A list that is too long for one format can still be had in the others.
    errorPolicy: "all",
  });
  const list = data?.solutions;
  return (
    <fieldset>
      <legend>Download {list ? counted(list.totalCount, "board") : "the boards"}</legend>
      <div className="downloads">
        {(Object.keys(NAMES) as ExportFormat[]).map((format) => {
          const bytes = list?.[`${format}_BYTES`];
          const size = bytes == null ? "…" : fileSize(Number(bytes));
          const isWanted = () =>
            Number(bytes ?? 0) < LARGE || confirm(`This file has ${size}. Download it?`);
          return (
            <a
              key={format}
              href={list?.[format] ?? undefined}
              download
              onClick={(event) => isWanted() || event.preventDefault()}
            >
              {NAMES[format]} <small>{size}</small>
            </a>
          );
        })}
      </div>
      <Notice error={error} onRetry={() => refetch().catch(() => {})} />
    </fieldset>
  );
}
