// Estimates a range's work from a seeded sample of its search tree. Knuth's probes descend one at a
// time, and most die early. These descend together: each level keeps an even sample of the children
// of the level above, so a small tree is measured exactly, and the sample stays in order.

import type { Problem } from "../../queens/problem.js";
import { Random } from "../../queens/random.js";
import { countColumns, lowestColumn } from "./masks.js";
import type { Range } from "./range.js";
import { type Node, SearchTree } from "./tree.js";
import {
  KERNEL_CALL_STEPS,
  KERNEL_NODE_STEPS,
  type ListKind,
  stepsPerBoard,
  stepsPerNode,
} from "./work.js";

/** The kernel prunes less than the sample does, and tries this many queens for each of its. */
const KERNEL_NODES_PER_NODE = 1.3;

/** A sampled node at or above the leaves, with the work of all the nodes that it stands for. */
export interface Landmark {
  readonly node: Node;
  steps: number;
  readonly children: Landmark[];
}

export interface Survey {
  readonly steps: number;
  readonly boards: number;
  readonly root: Landmark;
}

interface Probe {
  readonly node: Node;
  /** Its own landmark, or that of the leaf that it is in. */
  readonly landmark: Landmark;
  readonly isInLeaf: boolean;
}

export function survey(problem: Problem, kind: ListKind, range: Range, width: number): Survey {
  const tree = new SearchTree(problem, range);
  const random = new Random("survey");
  const root: Landmark = { node: tree.root, steps: 0, children: [] };
  let probes: Probe[] = [{ node: tree.root, landmark: root, isInLeaf: false }];
  // How many nodes of its level each probe stands for.
  let weight = 1;
  let steps = 0;
  const charge = (landmark: Landmark, stepsEach: number): void => {
    landmark.steps += weight * stepsEach;
    steps += weight * stepsEach;
  };

  function descend({ node: parent, landmark, isInLeaf }: Probe, column: number): Probe | null {
    const node = tree.child(parent, column);
    if (!node) return null;
    if (isInLeaf) return { node, landmark, isInLeaf };
    const probe = { node, landmark: { node, steps: 0, children: [] }, isInLeaf: tree.isLeaf(node) };
    landmark.children.push(probe.landmark);
    if (probe.isInLeaf && tree.usesKernel) charge(probe.landmark, KERNEL_CALL_STEPS);
    return probe;
  }

  const nodeSteps = stepsPerNode(problem);
  for (let row = 0; row < problem.n; row++) {
    const isPlaced = countColumns(tree.root.masks[row]) === 1;
    const kernelSteps = isPlaced ? 0 : KERNEL_NODES_PER_NODE * KERNEL_NODE_STEPS;
    let childCount = 0;
    for (const { node, landmark, isInLeaf } of probes) {
      const choices = countColumns(tree.choices(node));
      childCount += choices;
      charge(landmark, choices * (isInLeaf && tree.usesKernel ? kernelSteps : nodeSteps));
    }
    const stride = Math.max(1, childCount / width);
    weight *= stride;
    probes = sampleChildren(tree, probes, stride, random, descend);
  }
  const boardSteps = stepsPerBoard(problem, kind);
  for (const { landmark } of probes) charge(landmark, boardSteps);
  return { steps, boards: weight * probes.length, root };
}

/** Takes one child at random from each run of `stride`. */
function sampleChildren(
  tree: SearchTree,
  parents: readonly Probe[],
  stride: number,
  random: Random,
  descend: (parent: Probe, column: number) => Probe | null,
): Probe[] {
  const probes: Probe[] = [];
  let taken = 0;
  let passed = 0;
  let next = stride * random.fraction();
  for (const parent of parents) {
    for (let open = tree.choices(parent.node); open !== 0; open &= open - 1) {
      for (passed++; next < passed; next = stride * (++taken + random.fraction())) {
        const probe = descend(parent, lowestColumn(open));
        if (probe) probes.push(probe);
      }
    }
  }
  return probes;
}
