// Estimates a range's work from a seeded sample of its search tree. Knuth's probes descend one at a
// time, and most die early. These descend together: each level keeps an even sample of the children
// of the level above, so the sample stays in order. Then some of its leaves are really solved.

import type { Problem } from "../../queens/problem.js";
import { Random } from "../../queens/random.js";
import { countColumns, lowestColumn } from "./masks.js";
import type { Range } from "./range.js";
import type { Node, SearchTree } from "./tree.js";
import { Walk } from "./walk.js";
import { type ListKind, stepsPerBoard, stepsPerNode } from "./work.js";

export interface Effort {
  /** The most nodes to keep on one level. */
  readonly width: number;
  /** The most leaves to solve. */
  readonly solves: number;
}

export interface Sample {
  readonly node: Node;
  /** How many nodes it stands for. */
  readonly weight: number;
  /** Their work: all of it for leaves, and otherwise that of trying their children. */
  steps: number;
  /** Null for a leaf. */
  readonly children: Sample[] | null;
}

export interface Survey {
  readonly steps: number;
  readonly boards: number;
  /** In the order of the search. */
  readonly samples: readonly Sample[];
}

export function survey(problem: Problem, kind: ListKind, range: Range, effort: Effort): Survey {
  const walk = new Walk(problem, range);
  const random = new Random("survey");
  const samples = sampleTree(walk.tree, effort.width, random);
  const leaves = samples.filter(({ children }) => !children);
  let boards = 0;
  for (const { chosen, members } of groupBySize(leaves, effort.solves, random)) {
    walk.steps = 0;
    let count = 0;
    for (const { solutions } of walk.through(chosen.node)) count += solutions.count;
    const steps = walk.steps + count * stepsPerBoard(problem, kind);
    const chosenSize = sizeOf(chosen.node);
    for (const leaf of members) {
      const scale = (leaf.weight * sizeOf(leaf.node)) / chosenSize;
      leaf.steps = scale * steps;
      boards += scale * count;
    }
  }
  return { steps: samples.reduce((sum, { steps }) => sum + steps, 0), boards, samples };
}

function sampleTree(tree: SearchTree, width: number, random: Random): Sample[] {
  const root: Sample = { node: tree.root, weight: 1, steps: 0, children: [] };
  const nodeSteps = stepsPerNode(tree.problem);
  for (let parents = [root]; parents.length > 0;) {
    const choices = parents.map(({ node }) => tree.choices(node));
    const stride = Math.max(1, choices.reduce((sum, open) => sum + countColumns(open), 0) / width);
    // One child is taken at random from each run of `stride`.
    let next = stride * random.fraction();
    let taken = 0;
    let passed = 0;
    const nextParents: Sample[] = [];
    parents.forEach((parent, index) => {
      parent.steps = parent.weight * countColumns(choices[index]) * nodeSteps;
      for (let open = choices[index]; open !== 0; open &= open - 1) {
        for (passed++; next < passed; next = stride * (++taken + random.fraction())) {
          const node = tree.child(parent.node, lowestColumn(open));
          if (!node) continue;
          const children = tree.isLeaf(node) ? null : [];
          const child = { node, weight: parent.weight * stride, steps: 0, children };
          parent.children?.push(child);
          if (children) nextParents.push(child);
        }
      }
    });
    parents = nextParents;
  }
  const inOrder: Sample[] = [];
  (function visit(sample: Sample): void {
    inOrder.push(sample);
    sample.children?.forEach(visit);
  })(root);
  return inOrder;
}

/** Runs of leaves with about equal shares of the whole, and a leaf from each, chosen by its share. */
function groupBySize(
  leaves: readonly Sample[],
  groupCount: number,
  random: Random,
): { chosen: Sample; members: Sample[] }[] {
  const sizes = leaves.map(({ node, weight }) => weight * sizeOf(node));
  const fullSize = sizes.reduce((sum, size) => sum + size, 0) / groupCount;
  const groups: { chosen: Sample; members: Sample[] }[] = [];
  let size = Infinity;
  leaves.forEach((leaf, index) => {
    if (size >= fullSize || leaves.length <= groupCount) {
      groups.push({ chosen: leaf, members: [] });
      size = 0;
    }
    const group = groups[groups.length - 1];
    group.members.push(leaf);
    size += sizes[index];
    if (random.fraction() * size < sizes[index]) group.chosen = leaf;
  });
  return groups;
}

/** A rough measure of a leaf's work, good only for comparing it with its neighbours. */
function sizeOf({ masks }: Node): number {
  return Math.sqrt(masks.reduce((product, mask) => product * countColumns(mask), 1));
}
