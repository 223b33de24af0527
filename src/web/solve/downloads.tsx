// Every board of a complete list, as a file.

import { useQuery } from "@apollo/client/react";
import type { ReactNode } from "react";
import { bytesPerBoard, type ExportFormat, fileEnding } from "../../engine/queens/formats.js";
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
      JSONL: exportUrl(format: JSONL)
      CSV: exportUrl(format: CSV)
      FEN: exportUrl(format: FEN)
      PARQUET: exportUrl(format: PARQUET)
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

/** `contents` is set for a file that is large enough to ask about. */
function sizeOf(
  format: ExportFormat,
  n: number,
  count: number,
): { note: string; contents?: string } {
  if (format === "PARQUET") {
    // It has no size in advance, so it is judged at a byte for each queen.
    return { note: "packed", contents: count * n < LARGE ? undefined : counted(count, "board") };
  }
  const bytes = count * bytesPerBoard(format, n) + fileEnding(format, count).length;
  return { note: fileSize(bytes), contents: bytes < LARGE ? undefined : fileSize(bytes) };
}

export function Downloads({ problem }: { problem: Problem }): ReactNode {
  const { data, error, refetch } = useQuery(DOWNLOADS, {
    variables: { problem },
    fetchPolicy: "no-cache",
  });
  const list = data?.solutions;
  return (
    <fieldset>
      <legend>Download {list ? counted(list.totalCount, "board") : "the boards"}</legend>
      <div className="downloads">
        {(Object.keys(NAMES) as ExportFormat[]).map((format) => {
          const size = list && sizeOf(format, problem.n, Number(list.totalCount));
          const isWanted = () =>
            !size?.contents || confirm(`This file has ${size.contents}. Download it?`);
          return (
            <a
              key={format}
              href={list?.[format] ?? undefined}
              download
              onClick={(event) => isWanted() || event.preventDefault()}
            >
              {NAMES[format]} <small>{size?.note ?? "…"}</small>
            </a>
          );
        })}
      </div>
      <Notice error={error} onRetry={() => refetch().catch(() => {})} />
    </fieldset>
  );
}
