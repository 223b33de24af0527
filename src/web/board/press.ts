// Tells a tap on a board from a drag. The browser's click cannot: a finger that slips over a border
// gives one after a drag too, and a mouse that does gives none.

import { type DOMAttributes, type MouseEvent, type PointerEvent, useRef } from "react";
import type { Square } from "../../engine/queens/board.js";

/** A press that moves less than this is a tap on the square where it began. */
const SLIP_PX = 12;
/** A drag goes on this far off the board. */
const STRAY_PX = 40;
const DOUBLE_TAP_MS = 500;
/** How late the click that belongs to a press may come. */
const CLICK_DELAY_MS = 1000;

interface Press {
  x: number;
  y: number;
  /** Every square that it has passed. */
  path: Square[];
}

interface Presses {
  /** For the element that holds the squares. */
  handlers: DOMAttributes<HTMLElement>;
  /** False for a click by a key or a screen reader, which no press has dealt with. */
  isFromPress: (click: MouseEvent) => boolean;
}

interface Options {
  /** Ignores the second tap of a double tap. */
  once?: boolean;
  onDrag?: (path: readonly Square[], isStart: boolean) => void;
}

export function usePresses(
  n: number,
  onTap: (square: Square, event: MouseEvent) => void,
  { once, onDrag }: Options,
): Presses {
  const press = useRef<Press>(undefined);
  const releasedAt = useRef(-Infinity);
  const lastTapped = useRef<Square>(undefined);
  const drop = (): void => (press.current = undefined);

  function squareUnder({ currentTarget, clientX, clientY }: PointerEvent): Square {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    const lineAt = (offset: number): number =>
      Math.max(0, Math.min(n - 1, Math.floor((n * offset) / width)));
    return { row: lineAt(clientY - top), column: lineAt(clientX - left) };
  }

  function onPointerDown(event: PointerEvent): void {
    if (!event.isPrimary || event.button !== 0) return drop();
    press.current = { x: event.clientX, y: event.clientY, path: [squareUnder(event)] };
    if (onDrag) event.currentTarget.setPointerCapture(event.pointerId);
  }

  function onPointerMove(event: PointerEvent): void {
    if (!press.current || event.buttons !== 1) return;
    if (distanceOutside(event) > STRAY_PX) return drop();
    const { x, y, path } = press.current;
    const isStart = path.length === 1;
    if (isStart && Math.hypot(event.clientX - x, event.clientY - y) < SLIP_PX) return;
    const passed = squaresBetween(path.at(-1)!, squareUnder(event));
    path.push(...passed);
    if (passed.length > 0) onDrag?.(path, isStart);
  }

  function onPointerUp(event: PointerEvent): void {
    const square = press.current?.path.length === 1 ? press.current.path[0] : undefined;
    const last = event.timeStamp - releasedAt.current < DOUBLE_TAP_MS && lastTapped.current;
    if (square && !(once && last && isSameSquare(last, square))) onTap(square, event);
    releasedAt.current = event.timeStamp;
    lastTapped.current = square;
    drop();
  }

  return {
    handlers: {
      onPointerDown,
      onPointerMove,
      onPointerUp,
      onPointerLeave: drop,
      onContextMenu: drop,
    },
    isFromPress: ({ detail, timeStamp }) =>
      detail > 0 && timeStamp - releasedAt.current < CLICK_DELAY_MS,
  };
}

const isSameSquare = (a: Square, b: Square): boolean => a.row === b.row && a.column === b.column;

function distanceOutside({ currentTarget, clientX, clientY }: PointerEvent): number {
  const { left, right, top, bottom } = currentTarget.getBoundingClientRect();
  return Math.max(left - clientX, clientX - right, top - clientY, clientY - bottom);
}

/** Those after `from`, up to `to`. A quick drag reports points that are several squares apart. */
function squaresBetween(from: Square, to: Square): Square[] {
  const [down, right] = [to.row - from.row, to.column - from.column];
  const length = Math.max(Math.abs(down), Math.abs(right));
  return Array.from({ length }, (_, step) => ({
    row: from.row + Math.round((down * (step + 1)) / length),
    column: from.column + Math.round((right * (step + 1)) / length),
  }));
}
