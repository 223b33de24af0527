import { useQuery } from "@apollo/client/react";
import type { ReactNode } from "react";
import { amend } from "../address.js";
import { Choice } from "../controls/choice.js";
import { Notice } from "../controls/notice.js";
import { graphql } from "../generated/gql.js";

const DOWNLOADS = graphql(`
  query Downloads($id: ID!) {
    job(id: $id) {
      id
      JSON: exportUrl(format: JSON)
      JSONL: exportUrl(format: JSONL)
      CSV: exportUrl(format: CSV)
      FEN: exportUrl(format: FEN)
    }
  }
`);

const FORMATS = ["JSON", "JSONL", "CSV", "FEN"] as const;

/** What a job offers once it has every board. */
export function Results({ id, showsHeat }: { id: string; showsHeat: boolean }): ReactNode {
  const { data, error } = useQuery(DOWNLOADS, { variables: { id } });
  return (
    <div className="card">
      <div className="row spread">
        <Choice
          label="Show"
          options={{ boards: "Boards", heat: "Heat map" }}
          value={showsHeat ? "heat" : "boards"}
          onChange={(show) => amend({ show })}
        />
        <fieldset>
          <legend>Download</legend>
          <div className="downloads">
            {FORMATS.map((format) => (
              <a key={format} href={data?.job?.[format] ?? undefined} download>
                {format}
              </a>
            ))}
          </div>
        </fieldset>
      </div>
      <Notice error={error} />
    </div>
  );
}
