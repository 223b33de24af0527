import { useQuery } from "@apollo/client/react";
import { type CSSProperties, type ReactNode, useState } from "react";
import type { Square } from "../../queens/board.js";
import { counted, withCommas } from "../../queens/wording.js";
import { Frame, Message } from "../board/chessboard.js";
import { type Cell, Grid, includes } from "../board/grid.js";
import { Notice } from "../controls/notices.js";
import { graphql } from "../generated/gql.js";

const FREQUENCIES = graphql(`
  query Frequencies($id: ID!) {
    job(id: $id) {
      id
      squareFrequency
    }
  }
`);

/** For each square, how many solutions have a queen on it. */
export function HeatMap({ id, n }: { id: string; n: number }): ReactNode {
  const { data, error, refetch } = useQuery(FREQUENCIES, { variables: { id } });
  const [picked, setPicked] = useState<Square>({ row: 0, column: 0 });
  const rows = data?.job?.squareFrequency;
  const counts = rows?.flat().map(Number) ?? [0];
  const [least, most] = [Math.min(...counts), Math.max(...counts)];
  // Long figures fit only a wide board, or none. The line under the board always has them.
  const digitsInRow = String(most).length * n;
  const figureAt = ({ row, column }: Square): string => counted(rows![row][column], "solution");

  function cellAt(square: Square): Cell {
    const count = rows![square.row][square.column];
    return {
      label: figureAt(square),
      className: includes([picked], square) ? "heat picked" : "heat",
      style: { "--heat": (Number(count) - least) / (most - least || 1) } as CSSProperties,
      children: digitsInRow <= 48 && (
        <span className={digitsInRow > 36 ? "long" : ""}>{count}</span>
      ),
    };
  }

  return (
    <>
      <Frame n={n}>
        {rows ? (
          <Grid n={n} cellAt={cellAt} onPick={setPicked} />
        ) : (
          <Message isWait={!error}>
            {error ? (
              <Notice error={error} onRetry={() => refetch().catch(() => {})} />
            ) : (
              "Loading…"
            )}
          </Message>
        )}
      </Frame>
      <div className="pager">
        <span role="status">
          {rows && `Row ${picked.row}, column ${picked.column} has a queen in ${figureAt(picked)}.`}
        </span>
        <span className="row quiet">
          {withCommas(least)} <span className="scale" /> {withCommas(most)}
        </span>
      </div>
    </>
  );
}
