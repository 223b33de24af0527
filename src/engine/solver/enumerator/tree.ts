import type { Problem } from "../../queens/problem.js";
import { hasDiagonals, type Rules } from "../../queens/rule-sets.js";
import { type Constraints, forwardChecking } from "./constraints.js";
import { columnsBelow, countColumns, lowestColumn, type Masks } from "./masks.js";
import type { Prefix, Range } from "./range.js";
import { topRows } from "./top-half.js";

/** The kernel's limit: a path of four bits for each row, and a spare bit in each lane. */
const KERNEL_ROWS = 15;
/** The squares left to choose from foretell a subtree's size better than its rows do. */
const KERNEL_SQUARES: Record<Rules, number> = {
  CLASSIC: 130,
  NO_TOUCH: 64,
  TOROIDAL: 115,
  SUPERQUEEN: 150,
};
const GENERAL_ROWS = 6;
/** Without long diagonals each row has more choices, and a leaf would hold too many boards. */
const TOP_HALF_ROWS = { wholeDiagonals: 7, other: 5 };

/** How the leaves of a problem's tree are solved. */
export type LeafMethod = "KERNEL" | "TOP_HALF" | "BACKTRACKING";

/** A prefix of `depth` rows. Each of those has only its queen in `masks`. */
export interface Node {
  readonly masks: Masks;
  readonly depth: number;
  /** Whether that end of the range cuts through the node's subtree. */
  readonly holdsFrom: boolean;
  readonly holdsTo: boolean;
}

/** The search tree of a range of boards. The search and its estimate both descend through this. */
export class SearchTree {
  readonly root: Node;
  readonly constraints: Constraints;
  readonly leafMethod: LeafMethod;
  /** Where leaves begin, unless they are the kernel's. */
  readonly #leafDepth: number;

  constructor(
    readonly problem: Problem,
    readonly range: Range,
  ) {
    this.leafMethod = leafMethodOf(problem);
    this.#leafDepth = leafDepthOf(problem);
    this.constraints = forwardChecking(problem);
    this.root = { masks: this.constraints.initial, depth: 0, holdsFrom: true, holdsTo: true };
  }

  /** The columns to try in the node's next row. */
  choices({ masks, depth, holdsFrom, holdsTo }: Node): number {
    const { from, to } = this.range;
    let choices = masks[depth];
    if (holdsFrom) choices &= ~columnsBelow(from[depth]);
    if (holdsTo) choices &= columnsBelow(depth + 1 < to.length ? to[depth] + 1 : to[depth]);
    return choices;
  }

  child(node: Node, column: number): Node | null {
    const { from, to } = this.range;
    const masks = this.constraints.place(node.masks, node.depth, column);
    const depth = node.depth + 1;
    return (
      masks && {
        masks,
        depth,
        holdsFrom: node.holdsFrom && depth < from.length && column === from[node.depth],
        holdsTo: node.holdsTo && column === to[node.depth],
      }
    );
  }

  /** The share of a node's subtree that lies before a prefix, if all choices in a row cost the same. */
  shareBefore(prefix: Prefix, node: Node | null = this.root): number {
    if (!node || node.depth === prefix.length) return 0;
    const [choices, column] = [this.choices(node), prefix[node.depth]];
    const within = this.shareBefore(prefix, this.child(node, column));
    return (countColumns(choices & columnsBelow(column)) + within) / countColumns(choices);
  }

  /** True for a node whose subtree lies inside the range and is small enough to solve in one go. */
  isLeaf({ masks, depth, holdsFrom, holdsTo }: Node): boolean {
    if (holdsFrom || holdsTo) return false;
    if (this.leafMethod !== "KERNEL") return depth >= this.#leafDepth;
    let rows = 0;
    let squares = 0;
    for (let row = depth; row < masks.length; row++) {
      const choices = countColumns(masks[row]);
      if (choices === 1) continue;
      rows++;
      squares += choices;
    }
    return rows <= KERNEL_ROWS && squares <= KERNEL_SQUARES[this.problem.rules];
  }
}

function leafMethodOf({ regions, symmetry }: Problem): LeafMethod {
  if (regions) return "BACKTRACKING";
  return symmetry ? "TOP_HALF" : "KERNEL";
}

function leafDepthOf({ n, rules, regions, symmetry }: Problem): number {
  if (!symmetry) return n - GENERAL_ROWS;
  const isQuick = hasDiagonals(rules) && !regions;
  return topRows(n) - TOP_HALF_ROWS[isQuick ? "wholeDiagonals" : "other"];
}

export function prefixOf({ masks, depth }: Node): Prefix {
  return Uint8Array.from(masks.slice(0, depth), lowestColumn);
}
