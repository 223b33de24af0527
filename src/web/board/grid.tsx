// The squares of a board as controls: for a mouse, a finger and a keyboard alike.

import {
  type CSSProperties,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useState,
} from "react";
import type { Square } from "../../engine/queens/board.js";
import { usePresses } from "./press.js";

export interface Cell {
  /** Said after the square's row and column. */
  label: string;
  className?: string;
  style?: CSSProperties;
  children?: ReactNode;
}

export interface GridProps {
  n: number;
  origin?: number;
  cellAt: (square: Square) => Cell;
  onPick: (square: Square) => void;
  /** A double click is one pick, where a second would undo the first. */
  once?: boolean;
  /** A right click, or a pick with Shift held. */
  onPickOther?: (square: Square) => void;
  /** The pointer or the focus has come to this square. */
  onPoint?: (square: Square) => void;
  /** Called as a drag grows, with every square that it has passed. */
  onDrag?: (path: readonly Square[], isStart: boolean) => void;
}

const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export function includes(squares: readonly Square[], { row, column }: Square): boolean {
  return squares.some((other) => other.row === row && other.column === column);
}

/** It is one tab stop, and the arrow keys move within it. */
export function Grid(props: GridProps): ReactNode {
  const { n, origin = 0, cellAt, onPick, once, onPickOther, onPoint, onDrag } = props;
  const [focused, setFocused] = useState({ row: 0, column: 0 });
  const tabStop = Math.max(focused.row, focused.column) < n ? focused : { row: 0, column: 0 };
  const pick = (square: Square, { shiftKey }: MouseEvent): void =>
    ((shiftKey && onPickOther) || onPick)(square);
  const { handlers, isFromPress } = usePresses(n, pick, { once, onDrag });
  const lines = Array.from({ length: n }, (_, line) => line);

  function onKeyDown(event: KeyboardEvent): void {
    const step = ARROWS[event.key];
    // With these keys an arrow is the browser's, as for Back.
    if (!step || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    const row = event.currentTarget.children.item(tabStop.row + step[0]);
    (row?.children.item(tabStop.column + step[1]) as HTMLElement | null)?.focus();
  }

  function button(square: Square): ReactNode {
    const { label, ...cell } = cellAt(square);
    const name = `Row ${origin + square.row}, column ${origin + square.column}`;
    return (
      <button
        key={square.column}
        role="gridcell"
        aria-label={label ? `${name}, ${label}` : name}
        tabIndex={includes([tabStop], square) ? 0 : -1}
        onKeyDown={(event) => {
          // Firefox leaves Shift out of the click that Enter gives.
          if (!onPickOther || !event.shiftKey || event.key !== "Enter") return;
          event.preventDefault();
          onPickOther(square);
        }}
        onFocus={() => {
          setFocused(square);
          onPoint?.(square);
        }}
        onPointerEnter={() => onPoint?.(square)}
        onClick={(event) => isFromPress(event) || pick(square, event)}
        onContextMenu={(event) => {
          if (onPickOther) event.preventDefault();
          onPickOther?.(square);
        }}
        {...cell}
      />
    );
  }

  return (
    <div
      className="cells"
      role="grid"
      aria-label="Board"
      onKeyDown={onKeyDown}
      style={onDrag && { touchAction: "pinch-zoom" }}
      {...handlers}
    >
      {lines.map((row) => (
        <div key={row} role="row">
          {lines.map((column) => button({ row, column }))}
        </div>
      ))}
    </div>
  );
}
