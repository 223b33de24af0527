import { type KeyboardEvent, type ReactNode, useState } from "react";
import type { Square } from "../../queens/board.js";
import type { Problem } from "../../queens/problem.js";
import { attackBetween, conflictsAmong } from "../../queens/rules.js";
import { Frame } from "./frame.js";
import { Queen } from "./queen.js";
import { regionStyle } from "./region-style.js";
import { includes } from "./squares.js";

interface Props {
  problem: Problem;
  moves: readonly Square[];
  hinted?: Square;
  onPick: (square: Square) => void;
}

const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** A board to click on. It is one tab stop, and the arrow keys move within it. */
export function PlayBoard({ problem, moves, hinted, onPick }: Props): ReactNode {
  const { n, regions } = problem;
  const [focused, setFocused] = useState(0);
  const lines = Array.from({ length: n }, (_, line) => line);
  const inConflict = [...conflictsAmong(problem, moves)].flatMap(({ squares }) => squares);

  function moveFocus(event: KeyboardEvent): void {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    const row = event.currentTarget.children.item(Math.floor(focused / n) + step[0]);
    (row?.children.item((focused % n) + step[1]) as HTMLElement | null)?.focus();
  }

  function cell(square: Square): ReactNode {
    const { row, column } = square;
    const hasQueen = includes(moves, square);
    const states = [
      includes(inConflict, square) && "conflict",
      includes(problem.blocked, square) && "blocked",
      !hasQueen && moves.some((move) => attackBetween(problem, move, square)) && "attacked",
      hinted && includes([hinted], square) && "hinted",
    ].filter(Boolean);
    const contents = [regions && `region ${regions[row][column]}`, hasQueen && "queen", ...states];
    return (
      <button
        key={column}
        role="gridcell"
        aria-label={[`Row ${row}, column ${column}`, ...contents].filter(Boolean).join(", ")}
        className={[regions && "region", ...states].join(" ")}
        style={regions ? regionStyle(regions, square) : undefined}
        tabIndex={row * n + column === focused ? 0 : -1}
        onFocus={() => setFocused(row * n + column)}
        onClick={() => onPick(square)}
      >
        {hasQueen && <Queen />}
      </button>
    );
  }

  return (
    <Frame n={n}>
      <div className="cells" role="grid" aria-label="Board" onKeyDown={moveFocus}>
        {lines.map((row) => (
          <div key={row} role="row">
            {lines.map((column) => cell({ row, column }))}
          </div>
        ))}
      </div>
    </Frame>
  );
}
