/**
 * A search for one board that can pause, for a thread that has other things to do. It yields after some
 * milliseconds of work, with the share that is done where that is known. Pauses change no result.
 */
export type Steps<Result> = Generator<number | void, Result, void>;

export function runToEnd<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
