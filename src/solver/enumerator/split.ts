import { compareBoards } from "../../queens/board.js";
import type { Shard } from "../shard.js";
import { type Range, shardOf } from "./range.js";
import type { Landmark, Survey } from "./survey.js";
import { prefixOf } from "./tree.js";

/** Cuts a range into at most `pieces` shards of about equal work, which share `weight`. */
export function split(range: Range, survey: Survey, pieces: number, weight: number): Shard[] {
  const shards: Shard[] = [];
  let from = range.from;
  let stepsAtCut = 0;
  let steps = 0;
  (function visit({ node, steps: ownSteps, children }: Landmark): void {
    const isDue = steps >= (survey.steps * (shards.length + 1)) / pieces && steps > stepsAtCut;
    if (isDue && shards.length < pieces - 1 && ownSteps > 0) {
      const to = prefixOf(node);
      if (compareBoards(from, to) < 0) {
        shards.push(shardOf({ from, to }, (weight * (steps - stepsAtCut)) / survey.steps));
        [from, stepsAtCut] = [to, steps];
      }
    }
    steps += ownSteps;
    children.forEach(visit);
  })(survey.root);
  const lastShare = shards.length > 0 ? (steps - stepsAtCut) / steps : 1;
  return [...shards, shardOf({ from, to: range.to }, weight * lastShare)];
}
