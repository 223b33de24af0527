// The ways to solve a leaf of the search tree: plain backtracking for regions, a search of the top
// half for a symmetry, and the kernel for all else.

import type { BoardRun } from "../../queens/board.js";
import { leapDistances, RULE_SETS, type Rules } from "../../queens/rule-sets.js";
import { compile } from "../compile.js";
import { compileKernel } from "../kernel.js";
import { gather } from "../sieve.js";
import { lowestColumn } from "./masks.js";
import { solveTopHalf } from "./top-half.js";
import type { LeafMethod, Node, SearchTree } from "./tree.js";
import {
  KERNEL_CALL_STEPS,
  KERNEL_NODE_STEPS,
  LAST_TEST_STEPS,
  stepsPerNode,
  TOP_HALF_CALL_STEPS,
  TOP_HALF_NODE_STEPS,
} from "./work.js";

/** A leaf's solutions, to be asked for only if there are any. They lie in shared memory, which the next leaf on this thread overwrites. */
export interface Solutions {
  readonly count: number;
  /** In ascending order. */
  boards(): BoardRun;
  /** Adds each board's queens to a count for each square, in reading order. */
  tally(squares: Float64Array): void;
}

/** `solutions` is null if the leaf proved too large, and has to be split. */
export interface Attempt {
  readonly solutions: Solutions | null;
  readonly steps: number;
}

interface FrontierExports {
  memory: WebAssembly.Memory;
  MASKS: WebAssembly.Global;
  BOARDS: WebAssembly.Global;
  TALLIES: WebAssembly.Global;
  setRules(diagonals: number, nearLeap: number, farLeap: number): void;
  solve(n: number, depth: number): number;
  nodeCount(): number;
  tally(): void;
  list(): void;
}

class Frontier implements Solutions {
  count = 0;
  readonly #kernel = new WebAssembly.Instance(compileKernel("frontier")).exports as FrontierExports;
  readonly #masks = new Int32Array(this.#kernel.memory.buffer, this.#kernel.MASKS.value);
  readonly #boards = new Uint8Array(this.#kernel.memory.buffer, this.#kernel.BOARDS.value);
  readonly #tallies = new Int32Array(this.#kernel.memory.buffer, this.#kernel.TALLIES.value);
  #rules?: Rules;
  #n = 0;
  #isTallied = false;

  solve(rules: Rules, { masks, depth }: Node): Attempt {
    if (rules !== this.#rules) this.#setRules(rules);
    this.#n = masks.length;
    this.#isTallied = false;
    this.#masks.set(masks);
    this.count = this.#kernel.solve(this.#n, depth);
    const steps = KERNEL_CALL_STEPS + this.#kernel.nodeCount() * KERNEL_NODE_STEPS[rules];
    return { solutions: this.count < 0 ? null : this, steps };
  }

  boards(): BoardRun {
    this.#kernel.list();
    this.#isTallied = true;
    return this.#boards.subarray(0, this.count * this.#n);
  }

  tally(squares: Float64Array): void {
    if (!this.#isTallied) this.#kernel.tally();
    const tallies = this.#tallies;
    for (let square = 0; square < squares.length; square++) squares[square] += tallies[square];
  }

  #setRules(rules: Rules): void {
    const rowsAt = (columns: number): number =>
      leapDistances(rules).find((leap) => leap[1] === columns)?.[0] ?? 0;
    const diagonals = { none: 0, straight: 1, wrapped: 2 }[RULE_SETS[rules].diagonals];
    this.#kernel.setRules(diagonals, rowsAt(1), rowsAt(2));
    this.#rules = rules;
  }
}

let frontier: Frontier | undefined;

export function solveLeaf(tree: SearchTree, leaf: Node): Attempt {
  const attempt = LEAF_METHODS[tree.leafMethod](tree, leaf);
  if (!attempt.solutions?.count) return attempt;
  const compiled = compile(tree.problem);
  if (!compiled.hasLastTest) return attempt;
  const { n } = tree.problem;
  const kept = gather(attempt.solutions.boards(), n, (run) => compiled.select(run, leaf.masks));
  const steps = attempt.steps + attempt.solutions.count * LAST_TEST_STEPS;
  return { solutions: listed(kept, n), steps };
}

const LEAF_METHODS: Record<LeafMethod, typeof solveLeaf> = {
  KERNEL: ({ problem }, leaf) => (frontier ??= new Frontier()).solve(problem.rules, leaf),
  TOP_HALF({ problem, constraints }, { masks, depth }) {
    const { run, nodes } = solveTopHalf(constraints, masks, depth);
    const steps = TOP_HALF_CALL_STEPS + nodes * TOP_HALF_NODE_STEPS;
    return { solutions: listed(run, problem.n), steps };
  },
  BACKTRACKING: backtrack,
};

function backtrack(tree: SearchTree, leaf: Node): Attempt {
  const { n } = tree.problem;
  const columns: number[] = [];
  let nodes = 0;
  (function visit(node: Node): void {
    if (node.depth === n) {
      for (const queen of node.masks) columns.push(lowestColumn(queen));
      return;
    }
    for (let open = tree.choices(node); open !== 0; open &= open - 1) {
      nodes++;
      const child = tree.child(node, lowestColumn(open));
      if (child) visit(child);
    }
  })(leaf);
  return {
    solutions: listed(new Uint8Array(columns), n),
    steps: nodes * stepsPerNode(tree.problem),
  };
}

function listed(run: BoardRun, n: number): Solutions {
  return {
    count: run.length / n,
    boards: () => run,
    tally(squares) {
      for (let at = 0; at < run.length; at += n) {
        for (let row = 0; row < n; row++) squares[row * n + run[at + row]]++;
      }
    },
  };
}
