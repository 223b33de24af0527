// Reads sections of a wider list on threads, to count and tally a filter's matches.

import type { Problem } from "../../../engine/queens/problem.js";
import { SIEVE_BOARDS } from "../../../engine/solver/sieve.js";
import type { Readers } from "../board-list.js";
import type { ChunkedBoards } from "../chunked-boards.js";
import type { Section } from "./sections.js";
import type { Scanned } from "./tasks.js";
import type { UnpackedList } from "./unpacked-list.js";

/** In nominal seconds. */
export const SECONDS_PER_BOARD = { packed: 1e-7, unpacked: 1.5e-8 };
/** A page reads whole sections, so none is larger than a chunk, or takes much longer to read. */
const SECTION = { boards: SIEVE_BOARDS, seconds: 0.002 };
/** One query and one call of a thread. Other callers get their turns in between. */
const BATCH_SECTIONS = 48;
/** One for each thread, and one that is being fetched. */
const BATCHES_AT_ONCE = 3;

export class Pass {
  /** In nominal seconds. */
  readonly seconds: number;

  constructor(
    private readonly sections: Section[],
    private readonly secondsPerBoard: number,
    unpacked?: UnpackedList,
  ) {
    const secondsOf = (section: Section): number =>
      (section.to - section.from) *
      (unpacked?.has(section) ? SECONDS_PER_BOARD.unpacked : secondsPerBoard);
    this.seconds = sections.reduce((sum, section) => sum + secondsOf(section), 0);
  }

  /** The sections come back in any order, and perhaps cut into smaller ones. */
  async run(
    problem: Problem,
    wider: ChunkedBoards,
    threads: Readers["passes"],
    unpacked?: UnpackedList,
  ): Promise<Scanned> {
    const all: Scanned = { sections: [], tallies: new Float64Array(problem.n ** 2) };
    // The loops share one generator, which an error in any of them closes.
    const batches = this.#batches(unpacked);
    const scanBatches = async (): Promise<void> => {
      for (const batch of batches) {
        const chunks = batch.every((section) => unpacked?.has(section))
          ? null
          : await wider.chunksBetween(batch[0].from, batch.at(-1)!.to, "download");
        const source = { problem: wider.problem, chunks, unpacked: unpacked?.boards };
        // A view would take all of the list's tallies with it to the thread.
        const copies = batch.map((section) => ({ ...section, tally: section.tally?.slice() }));
        const { sections, tallies } = await threads.scanSections(problem, source, copies);
        for (const section of sections) unpacked?.add(section);
        all.sections.push(...sections);
        tallies.forEach((tally, square) => (all.tallies[square] += tally));
      }
    };
    const loops = Array.from({ length: BATCHES_AT_ONCE }, scanBatches);
    // After an error too, no thread may still be writing to the unpacked list.
    await Promise.allSettled(loops);
    await Promise.all(loops);
    return all;
  }

  /** The sections of a batch lie near each other, and either all or none are unpacked already. */
  *#batches(list?: UnpackedList): Generator<Section[]> {
    const size = Math.min(Math.ceil(SECTION.seconds / this.secondsPerBoard), SECTION.boards);
    const [packed, unpacked]: Section[][] = [[], []];
    for (const whole of this.sections) {
      for (let from = whole.from; from < whole.to; from += size) {
        const to = Math.min(from + size, whole.to);
        const section = whole.to - whole.from <= size ? whole : { from, to, counts: whole.counts };
        const batch = list?.has(section) ? unpacked : packed;
        if (batch.length > 0 && to - batch[0].from > BATCH_SECTIONS * size) yield batch.splice(0);
        batch.push(section);
      }
    }
    yield* [packed, unpacked].filter((batch) => batch.length > 0);
  }
}
