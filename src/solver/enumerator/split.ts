import { compareBoards } from "../../queens/board.js";
import type { Shard } from "../shard.js";
import { type Range, shardOf } from "./range.js";
import type { Survey } from "./survey.js";
import { prefixOf } from "./tree.js";

/** Cuts a range into at most `pieces` shards of about equal work, which share `weight`. */
export function split(range: Range, survey: Survey, pieces: number, weight: number): Shard[] {
  const shards: Shard[] = [];
  let from = range.from;
  let stepsAtCut = 0;
  let steps = 0;
  for (const sample of survey.samples) {
    const isDue = steps >= (survey.steps * (shards.length + 1)) / pieces && steps > stepsAtCut;
    const to = isDue && sample.steps > 0 && shards.length < pieces - 1 && prefixOf(sample.node);
    if (to && compareBoards(from, to) < 0) {
      shards.push(shardOf({ from, to }, (weight * (steps - stepsAtCut)) / survey.steps));
      [from, stepsAtCut] = [to, steps];
    }
    steps += sample.steps;
  }
  const lastShare = shards.length > 0 ? (steps - stepsAtCut) / steps : 1;
  return [...shards, shardOf({ from, to: range.to }, weight * lastShare)];
}
