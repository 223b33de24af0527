import type { CSSProperties, ReactNode } from "react";

const MAX_NUMBERED_N = 20;
/** Above this a square is too small to see, and only the queens are drawn. */
const MAX_CHECKERED_N = 64;

/** An empty chessboard, numbered from 0 as in the API. */
export function Frame({ n, children }: { n: number; children?: ReactNode }): ReactNode {
  const lines = Array.from({ length: n <= MAX_NUMBERED_N ? n : 0 }, (_, line) => line);
  const numbers = lines.map((line) => <span key={line}>{line}</span>);
  return (
    <div className="frame" style={{ "--n": n } as CSSProperties}>
      <div className="columns" aria-hidden>
        {numbers}
      </div>
      <div className="rows" aria-hidden>
        {numbers}
      </div>
      <div className={n <= MAX_CHECKERED_N ? "squares checkered" : "squares"}>{children}</div>
    </div>
  );
}
