import type { Problem } from "../../queens/problem.js";
import { type Solutions, solveLeaf } from "./leaf.js";
import { lowestColumn } from "./masks.js";
import type { Prefix, Range } from "./range.js";
import { type Node, prefixOf, SearchTree } from "./tree.js";
import { stepsPerNode } from "./work.js";

export interface SolvedLeaf {
  readonly node: Node;
  readonly solutions: Solutions;
  /** The walk's `steps` before it solved this leaf. */
  readonly stepsBefore: number;
}

/** Goes through a range in ascending order, and yields each leaf that has solutions. */
export class Walk implements Iterable<SolvedLeaf> {
  /** The work so far. A caller may add its own. */
  steps = 0;
  /** Where the walk stopped at its limit. It lies after the range's start. */
  stoppedAt: Prefix | null = null;
  readonly tree: SearchTree;
  readonly #stepsPerNode: number;

  constructor(
    problem: Problem,
    range: Range,
    public stepLimit: number = Infinity,
  ) {
    this.tree = new SearchTree(problem, range);
    this.#stepsPerNode = stepsPerNode(problem);
  }

  [Symbol.iterator](): Iterator<SolvedLeaf> {
    return this.through(this.tree.root);
  }

  /** Walks the subtree of one node. */
  *through(node: Node): Generator<SolvedLeaf> {
    const { tree } = this;
    if (tree.isLeaf(node)) {
      const stepsBefore = this.steps;
      const { solutions, steps } = solveLeaf(tree, node);
      this.steps += steps;
      if (solutions?.count) yield { node, solutions, stepsBefore };
      if (solutions) return;
    }
    for (let open = tree.choices(node); open !== 0 && !this.stoppedAt; open &= open - 1) {
      const column = lowestColumn(open);
      const isAtStart = node.holdsFrom && column === tree.range.from[node.depth];
      if (this.steps > this.stepLimit && !isAtStart) {
        this.stoppedAt = Uint8Array.of(...prefixOf(node), column);
        return;
      }
      this.steps += this.#stepsPerNode;
      const child = tree.child(node, column);
      if (child) yield* this.through(child);
    }
  }
}
