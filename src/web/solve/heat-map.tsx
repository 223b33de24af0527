// For each square, how many of a list's boards have a queen on it. Picking a square filters the list.

import { useQuery, useReactiveVar } from "@apollo/client/react";
import { type CSSProperties, type ReactNode, useEffect, useState } from "react";
import type { Square } from "../../engine/queens/board.js";
import type { Problem } from "../../engine/queens/problem.js";
import { counted, withCommas } from "../../engine/queens/wording.js";
import { Frame, Message } from "../board/chessboard.js";
import { type Cell, Grid } from "../board/grid.js";
import { Queen } from "../board/pieces.js";
import { codeOf } from "../client/errors.js";
import { Choice } from "../controls/fields.js";
import { Notice } from "../controls/notices.js";
import { graphql } from "../generated/gql.js";
import { useLatest } from "../state/keyed.js";
import { storedVar } from "../state/stored.js";
import { addFilter, type Filter, filterAt, removeFilter } from "./filters.js";

export const FREQUENCIES = graphql(`
  query Frequencies($problem: ProblemInput!) {
    solutions(problem: $problem, first: 0) {
      totalCount
      squareFrequency
    }
  }
`);

const TOOLS: Record<Filter, string> = { queens: "With a queen", blocked: "Without" };
const LABELS: Record<Filter, string> = { queens: "filter: queen", blocked: "filter: no queen" };
const chosenTool = storedVar<Filter>("sessionStorage", "filter-tool", "queens");

export function HeatMap({ problem }: { problem: Problem }): ReactNode {
  const { n } = problem;
  const { data, error, refetch } = useQuery(FREQUENCIES, {
    variables: { problem },
    fetchPolicy: "no-cache",
    // A list that is too long to tally still has a total.
    errorPolicy: "all",
  });
  const tool = useReactiveVar(chosenTool);
  const [pointed, setPointed] = useState<Square>();

  // The last colours stay until the next have come, but not their figures.
  const fresh = data?.solutions ?? undefined;
  const list = useLatest("", fresh);
  const total = Number(list?.totalCount);
  const counts = list?.squareFrequency?.flat().map(Number);
  // A square that has a queen in every board, or in none, would flatten the others' colours.
  const isOpen = (count: number): boolean => count > 0 && count < total;
  const open = counts?.filter(isOpen) ?? [];
  const [least, most] = [Math.min(...open), Math.max(...open)];
  // Long figures fit only a wide board, or none. The line under the board always has them.
  const digitsInRow = String(Math.max(most, 0)).length * n;
  const figureAt = ({ row, column }: Square) => fresh?.squareFrequency?.[row][column];

  function cellAt(square: Square): Cell {
    const count = counts?.[square.row * n + square.column] ?? 0;
    const [filter, figure] = [filterAt(problem, square), figureAt(square)];
    const label = [figure && counted(figure, "solution"), filter && LABELS[filter]]
      .filter(Boolean)
      .join(", ");
    if (filter === "blocked") return { label, className: "settled blocked" };
    if (filter) return { label, className: "settled placed", children: <Queen /> };
    if (count === 0) return { label, className: "settled" };
    if (count === total) return { label, className: "settled", children: fresh && <Queen /> };
    return {
      label,
      className: "heat",
      style: { "--heat": most > least ? (count - least) / (most - least) : 0.5 } as CSSProperties,
      children: digitsInRow <= 48 && (
        <span className={digitsInRow > 36 ? "long" : ""}>{figure}</span>
      ),
    };
  }

  // Only a list's own figures can say what a pick would leave, so a quick one waits for them.
  const [picks, setPicks] = useState<{ kind: Filter; square: Square }[]>([]);
  useEffect(() => {
    if (picks.length === 0 || !fresh) return;
    const [{ kind, square }, ...later] = picks;
    setPicks(later);
    const figure = figureAt(square);
    // A filter on a settled square would keep every board, or none.
    const isSettled = figure !== undefined && !isOpen(Number(figure));
    if (!isSettled) addFilter(problem, kind, square);
  }, [picks, fresh]);

  const pickAs = (kind: Filter) => (square: Square) => {
    setPointed(square);
    const filter = filterAt(problem, square);
    if (filter) removeFilter(problem, filter, square);
    else setPicks([...picks, { kind, square }]);
  };

  function remark(): string | undefined {
    if (!fresh) return undefined;
    if (!counts) return "Too many to tally. Try a queen in the top row.";
    if (pointed) {
      const figure = counted(figureAt(pointed)!, "solution");
      return `Row ${pointed.row}, column ${pointed.column} has a queen in ${figure}.`;
    }
    return open.length > 0 ? "Pick a square to filter them." : undefined;
  }

  const hasFailed = !!error && codeOf(error) !== "NOT_SOLVED";
  return (
    <>
      <Frame n={n}>
        <Grid
          n={n}
          cellAt={cellAt}
          onPick={pickAs(tool)}
          once
          onPickOther={pickAs(tool === "queens" ? "blocked" : "queens")}
          onPoint={setPointed}
        />
        {(hasFailed || !fresh) && (
          <Message isWait={!hasFailed}>
            {hasFailed ? (
              <Notice error={error} onRetry={() => refetch().catch(() => {})} />
            ) : (
              "Loading…"
            )}
          </Message>
        )}
      </Frame>
      <div className="legend">
        <strong role="status">{fresh && counted(fresh.totalCount, "board")}</strong>
        {fresh && open.length > 0 && (
          <span className="row quiet">
            {withCommas(least)} <span className="scale" /> {withCommas(most)}
          </span>
        )}
        <p className="quiet">{remark()}</p>
      </div>
      <Choice label="Keep boards" options={TOOLS} value={tool} onChange={chosenTool} />
    </>
  );
}
