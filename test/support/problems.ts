import fc from "fast-check";
import { oracle } from "./oracle.js";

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

/** Sizes at which each set of rules has solutions, and one at which it has none. */
const SIZES = {
  CLASSIC: [1, 3, 4, 5, 6, 7, 8, 9],
  NO_TOUCH: [1, 3, 4, 5, 6, 7],
  TOROIDAL: [1, 5, 7, 9, 11, 11],
  SUPERQUEEN: [1, 6, 10, 11, 11],
};

const emptyBoards = new Map();

/** The oracle's boards, found once, or any permutation where there are none. */
function boardsToKeep(n, rules) {
  const key = `${n} ${rules}`;
  if (!emptyBoards.has(key)) emptyBoards.set(key, oracle({ n, rules }));
  return emptyBoards.get(key).length > 0 ? emptyBoards.get(key) : [[...Array(n).keys()]];
}

const rarely = (arbitrary, otherwise) =>
  fc.oneof({ arbitrary: fc.constant(otherwise), weight: 3 }, { arbitrary, weight: 1 });

/**
 * Any rules with any constraints. The queens and regions suit one solution, or few problems would
 * have any. Some problems are their own mirror image.
 */
export const anyProblems = fc
  .constantFrom(...Object.entries(SIZES).flatMap(([rules, sizes]) => sizes.map((n) => [n, rules])))
  .chain(([n, rules]) =>
    fc
      .record({
        place: fc.nat(),
        rows: fc.oneof(fc.constant([]), fc.array(fc.nat(n - 1), { maxLength: 2 })),
        blocked: fc.array(squareOn(n), { maxLength: n }),
        isMirrored: rarely(fc.constant(true), false),
        strays: rarely(fc.array(fc.tuple(squareOn(n), fc.nat(n - 1)), { maxLength: n }), null),
        fundamental: rarely(fc.constant(true), false),
        symmetry: rarely(fc.constantFrom("HALF_TURN", "QUARTER_TURN"), null),
      })
      .map(({ place, rows, blocked, isMirrored, strays, fundamental, symmetry }) => {
        const boards = boardsToKeep(n, rules);
        const board = boards[place % boards.length];
        const images = blocked.map(({ row, column }) => ({ row, column: n - 1 - column }));
        // A region for each row, with some squares handed to others.
        const labels = board.map((_, row) => Array(n).fill(row));
        for (const [{ row, column }, label] of strays ?? []) {
          if (column !== board[row]) labels[row][column] = label;
        }
        return {
          n,
          rules,
          queens: isMirrored ? [] : rows.map((row) => ({ row, column: board[row] })),
          blocked: isMirrored ? [...blocked, ...images] : blocked,
          regions: strays && labels.map((row) => row.map((label) => label.toString(36)).join("")),
          fundamental,
          symmetry,
        };
      }),
  );
