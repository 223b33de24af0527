import fc from "fast-check";

export const SEED = 51;

export const squareOn = (n) =>
  fc.record({ row: fc.nat(n - 1), column: fc.nat(n - 1) }, { noNullPrototype: true });

/** Classic problems with a few placed queens and blocked squares. */
export const constrainedProblems = (min, max) =>
  fc.integer({ min, max }).chain((n) =>
    fc.record(
      {
        n: fc.constant(n),
        queens: fc.array(squareOn(n), { maxLength: 2 }),
        blocked: fc.array(squareOn(n), { maxLength: 2 * n }),
      },
      { noNullPrototype: true },
    ),
  );
