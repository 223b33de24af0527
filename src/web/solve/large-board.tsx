// A board whose squares are too small to read: a close-up of one row's queen, and ways to get there.

import type { MouseEvent, ReactNode } from "react";
import { queensOf, type Square } from "../../engine/queens/board.js";
import type { Problem } from "../../engine/queens/problem.js";
import { Chessboard, Piece } from "../board/chessboard.js";
import { Queen } from "../board/pieces.js";
import { Button } from "../controls/buttons.js";
import { NumberInput } from "../controls/fields.js";
import { amend } from "../state/address.js";

/** The squares along a side of the close-up. */
const SIDE = 13;

export const isLarge = (n: number): boolean => n > 32;

const zoomTo = (row?: number): void => amend({ row: row?.toString() }, { throttled: true });

interface CloseUpProps {
  problem: Problem;
  columns: readonly number[];
  row: number;
  children?: ReactNode;
}

export function CloseUp({ problem, columns, row, children }: CloseUpProps): ReactNode {
  const start = (line: number): number =>
    Math.max(0, Math.min(line - Math.floor(SIDE / 2), problem.n - SIDE));
  const corner = { row: start(row), column: start(columns[row]) };
  const inView = (squares: readonly Square[]): Square[] =>
    squares
      .map(({ row, column }) => ({ row: row - corner.row, column: column - corner.column }))
      .filter(({ row, column }) => Math.min(row, column) >= 0 && Math.max(row, column) < SIDE);
  const regions = problem.regions
    ?.slice(corner.row, corner.row + SIDE)
    .map((labels) => labels.slice(corner.column, corner.column + SIDE));

  return (
    <Chessboard
      problem={{ n: SIDE, blocked: inView(problem.blocked), regions: regions ?? null }}
      nameOf={(axis, line) => corner[axis] + line}
      className={(corner.row + corner.column) % 2 === 1 ? "odd" : ""}
    >
      <div className="pieces" role="img" aria-label={`Close-up of row ${row}`}>
        {inView(queensOf(columns)).map((queen) => (
          <Piece
            key={queen.row}
            square={queen}
            className={queen.row === row - corner.row ? "placed" : ""}
          >
            <Queen />
          </Piece>
        ))}
      </div>
      {children}
    </Chessboard>
  );
}

/** Lies over the whole board, and zooms to the queen that is nearest to a click. */
export function ZoomTarget({ columns }: { columns: readonly number[] }): ReactNode {
  function zoom({ currentTarget, clientX, clientY }: MouseEvent): void {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top].map((at) => (columns.length * at) / width - 0.5);
    const distances = columns.map((column, row) => Math.hypot(column - x, row - y));
    zoomTo(distances.indexOf(Math.min(...distances)));
  }
  return <div className="pieces zooms" onClick={zoom} />;
}

/** With no `row`, the whole board is on show. */
export function RowFinder({
  columns,
  row,
}: {
  columns: readonly number[];
  row?: number;
}): ReactNode {
  const last = columns.length - 1;
  const isWhole = row === undefined;
  const stepper = (label: string, sign: string, to: number): ReactNode => (
    <Button aria-label={label} disabled={isWhole || to < 0 || to > last} onClick={() => zoomTo(to)}>
      {sign}
    </Button>
  );
  return (
    <div className="pager finder">
      <span className="row">
        Row{" "}
        <NumberInput
          label="Row"
          value={row}
          min={0}
          max={last}
          onChange={zoomTo}
          onClear={zoomTo}
        />
        <span role="status">{!isWhole && `Queen in column ${columns[row]}`}</span>
      </span>
      <span className="row">
        {stepper("Row above", "↑", (row ?? 0) - 1)}
        {stepper("Row below", "↓", (row ?? 0) + 1)}
        <Button className="zoom" onClick={() => zoomTo(isWhole ? 0 : undefined)}>
          {isWhole ? "Zoom in" : "Zoom out"}
        </Button>
      </span>
    </div>
  );
}
