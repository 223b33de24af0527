// Taking boards away: every board of a job, or the one on show.

import { useQuery } from "@apollo/client/react";
import { type ReactNode, useRef, useState } from "react";
import { singleBoardFile } from "../../queens/formats.js";
import { Button } from "../controls/buttons.js";
import { Notice } from "../controls/notices.js";
import { graphql } from "../generated/gql.js";
import { fileSize } from "../wording.js";

const DOWNLOADS = graphql(`
  query Downloads($id: ID!) {
    job(id: $id) {
      id
      JSON: exportUrl(format: JSON)
      JSONSize: exportSize(format: JSON)
      JSONL: exportUrl(format: JSONL)
      JSONLSize: exportSize(format: JSONL)
      CSV: exportUrl(format: CSV)
      CSVSize: exportSize(format: CSV)
      FEN: exportUrl(format: FEN)
      FENSize: exportSize(format: FEN)
    }
  }
`);

const FORMATS = ["JSON", "JSONL", "CSV", "FEN"] as const;
/** A download of this many bytes asks first. */
const LARGE = 1e9;

export function Downloads({ id }: { id: string }): ReactNode {
  const { data, error, refetch } = useQuery(DOWNLOADS, { variables: { id } });
  const job = data?.job;
  return (
    <fieldset>
      <legend>Download every board</legend>
      <div className="downloads">
        {FORMATS.map((format) => {
          const bytes = Number(job?.[`${format}Size`]);
          const isWanted = () =>
            bytes < LARGE || confirm(`This file has ${fileSize(bytes)}. Download it?`);
          return (
            <a
              key={format}
              href={job?.[format] ?? undefined}
              download
              onClick={(event) => isWanted() || event.preventDefault()}
            >
              {format} <small>{job ? fileSize(bytes) : "…"}</small>
            </a>
          );
        })}
      </div>
      <Notice error={error} onRetry={() => refetch().catch(() => {})} />
    </fieldset>
  );
}

export function BoardText({ columns }: { columns: readonly number[] }): ReactNode {
  const text = columns.join(", ");
  const field = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState({ text: "", note: "" });

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied({ text, note: "Copied." });
    } catch {
      // A page served over plain HTTP has no clipboard.
      field.current?.select();
      setCopied({ text, note: "Selected: copy it from there." });
    }
  }

  return (
    <div className="card">
      <label className="field">
        <span>This board: the column of each row’s queen</span>
        <textarea ref={field} readOnly rows={columns.length > 32 ? 5 : 2} value={text} />
      </label>
      <div className="row">
        <Button onClick={copy}>Copy</Button>
        <a
          href={`data:text/csv,${encodeURIComponent(singleBoardFile("CSV", columns))}`}
          download={`${columns.length}-queens-board.csv`}
        >
          Download this board
        </a>
        <span className="quiet" role="status">
          {copied.text === text && copied.note}
        </span>
      </div>
    </div>
  );
}
