import { useQuery } from "@apollo/client/react";
import type { CSSProperties, ReactNode } from "react";
import { counted, withCommas } from "../../queens/wording.js";
import { Frame } from "../board/frame.js";
import { Notice } from "../controls/notice.js";
import { graphql } from "../generated/gql.js";

const FREQUENCIES = graphql(`
  query Frequencies($id: ID!) {
    job(id: $id) {
      id
      squareFrequency
    }
  }
`);

export function HeatMap({ id, n }: { id: string; n: number }): ReactNode {
  const { data, error } = useQuery(FREQUENCIES, { variables: { id } });
  const rows = data?.job?.squareFrequency;
  if (!rows) {
    return (
      <Frame n={n}>{error ? <Notice error={error} /> : <p className="message">Loading…</p>}</Frame>
    );
  }
  const counts = rows.flat().map(Number);
  const [least, most] = [Math.min(...counts), Math.max(...counts)];
  const heat = (count: string) =>
    ({ "--heat": (Number(count) - least) / (most - least || 1) }) as CSSProperties;
  // Longer figures do not fit a square. Its title has them.
  const fits = String(most).length * n <= 36;
  return (
    <>
      <Frame n={n}>
        <div className="cells heat" role="table" aria-label="Solutions with a queen on each square">
          {rows.map((row, index) => (
            <div key={index} role="row">
              {row.map((count, column) => (
                <div
                  key={column}
                  role="cell"
                  title={counted(count, "solution")}
                  style={heat(count)}
                >
                  {fits && count}
                </div>
              ))}
            </div>
          ))}
        </div>
      </Frame>
      <div className="pager">
        <span className="quiet">Solutions with a queen on the square</span>
        <span className="row">
          {withCommas(least)} <span className="scale" /> {withCommas(most)}
        </span>
      </div>
    </>
  );
}
