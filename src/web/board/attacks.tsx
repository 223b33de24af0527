// A ring round each queen in conflict, and the path of each attack: neither needs colour.

import type { ReactNode } from "react";
import type { Square } from "../../engine/queens/board.js";
import type { Conflict } from "../../engine/queens/rules.js";

/** Its squares are the two queens, or one queen to ring. */
type Attack = Pick<Conflict, "squares"> & Partial<Conflict>;

/** Enough to show what is wrong. More lines would only hide the board. */
const MAX_ATTACKS = 40;
const RADIUS = 0.45;

export function Attacks({ n, attacks }: { n: number; attacks: Iterable<Attack> }): ReactNode {
  const paths: string[] = [];
  for (const attack of attacks) {
    if (paths.push(attack.squares.map(ring).join("") + pathOf(n, attack)) === MAX_ATTACKS) break;
  }
  const path = paths.join("");
  return (
    <svg className="attacks" viewBox={`0 0 ${n} ${n}`} aria-hidden>
      <path className="halo" d={path} />
      <path d={path} />
    </svg>
  );
}

/** Whether the attack is along a diagonal that leaves the board and comes back. */
export function isWrapped({ kind, squares: [a, b] }: Attack): boolean {
  return kind === "DIAGONAL" && Math.abs(a.row - b.row) !== Math.abs(a.column - b.column);
}

function pathOf(n: number, attack: Attack): string {
  const [from, to] = attack.squares;
  if (!to) return "";
  const [down, right] = [to.row - from.row, to.column - from.column];
  if (isWrapped(attack)) {
    // Each queen points at the other's image beyond the edge, where the drawing is cut off.
    const across = right - Math.sign(right) * n;
    return spoke(from, down, across) + spoke(to, -down, -across);
  }
  if (attack.kind === "KNIGHT_MOVE") {
    return Math.abs(down) === 2
      ? spoke(from, down, 0) + spoke(to, 0, -right)
      : spoke(from, 0, right) + spoke(to, -down, 0);
  }
  return spoke(from, down / 2, right / 2) + spoke(to, -down / 2, -right / 2);
}

const centre = ({ row, column }: Square): string => `M${column + 0.5} ${row + 0.5}`;

const ring = (square: Square): string =>
  `${centre(square)}m${-RADIUS} 0a${RADIUS} ${RADIUS} 0 1 0 0-.001`;

/** A line from a queen's ring to the point that is so far from her. */
function spoke(square: Square, down: number, right: number): string {
  const gap = RADIUS / Math.hypot(down, right);
  return `${centre(square)}m${gap * right} ${gap * down}l${(1 - gap) * right} ${(1 - gap) * down}`;
}
