import type { Problem } from "../../queens/problem.js";
import { attacksWholeDiagonals } from "../../queens/rule-sets.js";
import { Constraints } from "./constraints.js";
import { columnsBelow, countColumns, lowestColumn, type Masks } from "./masks.js";
import type { Prefix, Range } from "./range.js";

/** The kernel's limit: a path of four bits for each row, and a spare bit in each lane. */
const KERNEL_ROWS = 15;
/** The squares left to choose from foretell a subtree's size better than its rows do. */
const KERNEL_SQUARES = 130;
const GENERAL_ROWS = 6;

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
  readonly usesKernel: boolean;
  readonly #constraints: Constraints;

  constructor(
    readonly problem: Problem,
    readonly range: Range,
  ) {
    this.usesKernel = attacksWholeDiagonals(problem.rules) && !problem.regions;
    this.#constraints = new Constraints(problem);
    this.root = { masks: this.#constraints.initial, depth: 0, holdsFrom: true, holdsTo: true };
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
    const masks = this.#constraints.place(node.masks, node.depth, column);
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

  /** True for a node whose subtree lies inside the range and is small enough to solve in one go. */
  isLeaf({ masks, depth, holdsFrom, holdsTo }: Node): boolean {
    if (holdsFrom || holdsTo) return false;
    if (!this.usesKernel) return masks.length - depth <= GENERAL_ROWS;
    let rows = 0;
    let squares = 0;
    for (let row = depth; row < masks.length; row++) {
      const choices = countColumns(masks[row]);
      if (choices === 1) continue;
      rows++;
      squares += choices;
    }
    return rows <= KERNEL_ROWS && squares <= KERNEL_SQUARES;
  }
}

export function prefixOf({ masks, depth }: Node): Prefix {
  return Uint8Array.from(masks.slice(0, depth), lowestColumn);
}
