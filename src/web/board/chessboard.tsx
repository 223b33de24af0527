import type { ReactNode } from "react";
import type { Problem } from "../../queens/problem.js";
import { Frame } from "./frame.js";
import { Queen } from "./queen.js";
import { regionStyle } from "./region-style.js";

interface Props {
  problem: Problem;
  columns?: readonly number[];
  /** Said in place of a board. */
  message?: string;
}

export function Chessboard({ problem, columns, message }: Props): ReactNode {
  const { n, blocked, regions } = problem;
  const at = (row: number, column: number) => ({
    top: `${(100 * (row + 0.5)) / n}%`,
    left: `${(100 * (column + 0.5)) / n}%`,
  });
  return (
    <Frame n={n}>
      {regions?.map((labels, row) =>
        [...labels].map((_, column) => (
          <div
            key={column}
            className="piece region"
            style={{ ...at(row, column), ...regionStyle(regions, { row, column }) }}
          />
        )),
      )}
      {blocked.map(({ row, column }) => (
        <div key={row * n + column} className="piece blocked" style={at(row, column)} />
      ))}
      {columns ? (
        <div className="pieces" role="img" aria-label={`Queens in columns ${columns.join(", ")}`}>
          {columns.map((column, row) => (
            <Queen key={row} style={at(row, column)} />
          ))}
        </div>
      ) : (
        <p className="message" role="status">
          {message}
        </p>
      )}
    </Frame>
  );
}
