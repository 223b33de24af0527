// A board to look at.

import type { CSSProperties, ReactNode } from "react";
import type { Square } from "../../engine/queens/board.js";
import type { Problem } from "../../engine/queens/problem.js";
import { Queen, regionStyle } from "./pieces.js";

/** On a larger board, only every few rows and columns are named. */
const MAX_NAMED_LINES = 20;
/** Above this a square is too small to see, and each queen is a dot. */
const MAX_CHECKERED_N = 64;

interface FrameProps {
  n: number;
  /** The number of the first row and column. The API's is 0. */
  origin?: number;
  /** What to call a row or a column, in place of its number. */
  nameOf?: (axis: keyof Square, line: number) => ReactNode;
  className?: string;
  children?: ReactNode;
}

export function Frame(props: FrameProps): ReactNode {
  const { n, origin = 0, nameOf = (_, line) => origin + line, className = "", children } = props;
  const step = n <= MAX_NAMED_LINES ? 1 : ([5, 10, 20, 50].find((step) => n <= 12 * step) ?? 100);
  const names = (axis: keyof Square): ReactNode =>
    Array.from({ length: Math.ceil(n / step) }, (_, index) => (
      <span key={index} style={{ "--place": index * step } as CSSProperties}>
        {nameOf(axis, index * step)}
      </span>
    ));
  return (
    <div className={`frame ${className}`} style={{ "--n": n } as CSSProperties}>
      <div className="columns" aria-hidden>
        {names("column")}
      </div>
      <div className="rows" aria-hidden>
        {names("row")}
      </div>
      <div className={n <= MAX_CHECKERED_N ? "squares checkered" : "squares"}>{children}</div>
    </div>
  );
}

interface PieceProps {
  square: Square;
  className?: string;
  style?: CSSProperties;
  children?: ReactNode;
}

/** Puts something on a square of a `Frame`. */
export function Piece({ square, className = "", style, children }: PieceProps): ReactNode {
  const place = { "--row": square.row, "--column": square.column };
  return (
    <div className={`piece ${className}`} style={{ ...place, ...style }}>
      {children}
    </div>
  );
}

export function Queens({ n, queens }: { n: number; queens: readonly Square[] }): ReactNode {
  const label = `Queens in columns ${queens.map(({ column }) => column).join(", ")}`;
  return (
    <div className="pieces" role="img" aria-label={queens.length > 0 ? label : "No queens"}>
      {queens.map((square, index) => (
        <Piece key={index} square={square} className={n > MAX_CHECKERED_N ? "dot" : "slides"}>
          {n <= MAX_CHECKERED_N && <Queen />}
        </Piece>
      ))}
    </div>
  );
}

/** Words over a board. Those of a wait appear only if it lasts, so that nothing flickers. */
export function Message(props: { isWait?: boolean; children: ReactNode }): ReactNode {
  return (
    <div className={props.isWait ? "message wait" : "message"} role="status">
      {props.children}
    </div>
  );
}

interface ChessboardProps extends Omit<FrameProps, "n"> {
  problem: Pick<Problem, "n" | "blocked" | "regions">;
}

/** A problem's regions and blocked squares. */
export function Chessboard({ problem, children, ...frame }: ChessboardProps): ReactNode {
  const { n, blocked, regions } = problem;
  return (
    <Frame n={n} {...frame}>
      {regions?.map((labels, row) =>
        [...labels].map((_, column) => (
          <Piece
            key={column}
            square={{ row, column }}
            className="region"
            style={regionStyle(regions, { row, column })}
          />
        )),
      )}
      {blocked.map((square) => (
        <Piece key={square.row * n + square.column} square={square} className="blocked" />
      ))}
      {children}
    </Frame>
  );
}
