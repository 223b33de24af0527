import fc from "fast-check";
import { MAX_CONFLICTS } from "../../src/engine/puzzles/analyze.js";
import * as local from "../../src/engine/puzzles/tasks.js";
import { queensOf } from "../../src/engine/queens/board.js";
import { parseProblem } from "../../src/engine/queens/problem.js";
import { isSolution } from "../../src/engine/queens/rules.js";
import { constructBoard } from "../../src/engine/solver/one/construction.js";
import { ThreadPool } from "../../src/service/threads/pool.js";
import { mixedProblems, squaresOf, tooFewDiagonals } from "../solver/one/problems.js";
import { oracle } from "../support/oracle.js";
import { anyProblems, SEED, squareOn } from "../support/problems.js";

const pool = new ThreadPool(local, { threads: 1 });
const tasks = pool.tasks;
afterAll(() => pool.close());

const at = (row, column) => ({ row, column });
const analyze = (input, ...moves) => local.analyze(parseProblem(input), moves);
const analyzeLarge = (input, moves = []) => tasks.analyze(parseProblem(input), moves);
const isSame = (a, b) => a.row === b.row && a.column === b.column;
const holds = (board) => (square) => board[square.row] === square.column;
const NAUCK = { n: 8, queens: [at(3, 3), at(4, 1)] };
const REGIONS = { n: 4, rules: "NO_TOUCH", regions: ["ABCC", "AACC", "AACC", "AADD"] };

const positions = mixedProblems(4, 7).chain((input) =>
  fc.tuple(
    fc.constant(input),
    fc.uniqueArray(squareOn(input.n), { maxLength: 9, comparator: isSame }),
  ),
);

test("Nauck's puzzle has two completions and a forced square", () => {
  const { outcome, completions, forced, hint } = analyze(NAUCK);
  expect([outcome, completions, forced]).toEqual(["SOLVABLE", 2n, [at(0, 4)]]);
  expect(hint).toEqual({
    action: "PLACE",
    square: at(0, 4),
    reason: "Every other square in this row leads to a dead end.",
  });
});

test.each([
  [1, 1n],
  [3, 0n],
  [8, 92n],
  [11, 2680n],
  [14, 365596n],
])("the empty board of n=%i has %i completions", async (n, count) => {
  expect((await analyzeLarge({ n })).completions).toBe(count);
});

test("under any rules and constraints, the completions and forced squares are the oracle's", () => {
  const property = fc.property(anyProblems, (input) => {
    const boards = oracle(input);
    const { completions, forced } = analyze(input);
    const isEmpty = (square) => !input.queens.some((queen) => isSame(queen, square));
    const shared = queensOf(boards[0] ?? []).filter(
      (square) => isEmpty(square) && boards.every((board) => holds(board)(square)),
    );
    expect([completions, forced]).toEqual([BigInt(boards.length), shared]);
  });
  fc.assert(property, { seed: SEED, numRuns: 150 });
});

test.each([
  [{ n: 10, rules: "SUPERQUEEN" }, [at(0, 2), at(1, 4)], /knight's move/],
  [{ n: 5, rules: "TOROIDAL" }, [at(0, 0), at(1, 4)], /wrap around/],
])("under %j a hint names the attack", (input, moves, reason) => {
  expect(analyze(input, ...moves).hint.reason).toMatch(reason);
});

test("a solved board has no hint, and a move may repeat a given queen", () => {
  const example = [1, 3, 0, 2];
  expect(analyze({ n: 4, queens: [at(0, 1)] }, ...queensOf(example), at(1, 3))).toEqual({
    outcome: "SOLVABLE",
    conflicts: [],
    completions: 1n,
    example,
    forced: [],
    hint: null,
  });
});

test("conflicts are an answer, and an unsolvable problem gets no hint", () => {
  const input = { n: 8, queens: [at(0, 0), at(7, 7)], blocked: [at(0, 5)] };
  expect(analyze(input, at(0, 5))).toEqual({
    outcome: "UNSOLVABLE",
    conflicts: [
      { kind: "ROW", squares: [at(0, 0), at(0, 5)] },
      { kind: "DIAGONAL", squares: [at(0, 0), at(7, 7)] },
      { kind: "BLOCKED", squares: [at(0, 5)] },
    ],
    completions: 0n,
    example: null,
    forced: [],
    hint: null,
  });
});

test.each([
  [{ n: 8 }, [at(0, 0), at(1, 2)], "This is a dead end. Without this queen the board can be"],
  [{ n: 8 }, [at(0, 0), at(1, 2), at(2, 4), at(3, 1), at(4, 3)], "Take back 2 queens"],
  [{ n: 4 }, [at(0, 0)], "No solution has a queen on this square."],
  [NAUCK, [at(3, 7)], "shares a row"],
  [NAUCK, [at(7, 3)], "shares a column"],
  [NAUCK, [at(0, 0)], "shares a diagonal"],
  [{ n: 8, blocked: [at(2, 2)] }, [at(2, 2)], "blocked square"],
  [REGIONS, [at(0, 1), at(1, 2)], "touches another at a corner"],
  [REGIONS, [at(0, 0), at(2, 1)], "shares a region"],
  [REGIONS, [], "only safe square left in its region"],
  [{ n: 4 }, [at(0, 1)], "only safe square left in its row"],
  [{ n: 8 }, [], "can still be finished"],
])("a hint gives its reason: %j, %j", (input, moves, reason) => {
  expect(analyze(input, ...moves).hint.reason).toContain(reason);
});

test("every field agrees with the oracle, and a removal is one of the fewest", () => {
  const seen = { PLACE: 0, REMOVE: 0 };
  fc.assert(
    fc.property(positions, ([input, moves]) => {
      const boards = oracle(input);
      const completions = boards.filter((board) => moves.every(holds(board)));
      const analysis = analyze(input, ...moves);
      const { hint } = analysis;
      if (hint) seen[hint.action]++;
      expect(analysis.completions).toBe(BigInt(completions.length));
      expect(analysis.outcome).toBe(completions.length > 0 ? "SOLVABLE" : "UNSOLVABLE");
      if (boards.length === 0) return void expect(hint).toBeNull();

      if (completions.length === 0) {
        const kept = (board) => moves.filter(holds(board)).length;
        const most = Math.max(...boards.map(kept));
        const nearest = boards.filter((board) => kept(board) === most);
        expect(hint.action).toBe("REMOVE");
        expect(moves).toContainEqual(hint.square);
        expect(nearest.some((board) => !holds(board)(hint.square))).toBe(true);
        return;
      }
      const forced = queensOf(completions[0])
        .filter((square) => ![...input.queens, ...moves].some((queen) => isSame(queen, square)))
        .filter((square) => completions.every((board) => holds(board)(square)));
      expect(analysis.forced).toEqual(forced);
      expect(completions).toContainEqual(analysis.example);
      if (forced.length > 0) expect(forced).toContainEqual(hint.square);
    }),
    { seed: SEED, numRuns: 300 },
  );
  expect(Math.min(seen.PLACE, seen.REMOVE)).toBeGreaterThan(10);
});

test("following hints from any position solves any solvable puzzle", () => {
  fc.assert(
    fc.property(positions, ([input, start]) => {
      fc.pre(oracle(input).length > 0);
      let moves = start;
      for (let step = 0; step < start.length + input.n; step++) {
        const { hint } = analyze(input, ...moves);
        if (hint?.action === "PLACE") moves = [...moves, hint.square];
        else if (hint) moves = moves.filter((move) => !isSame(move, hint.square));
      }
      const { example, hint } = analyze(input, ...moves);
      expect(hint).toBeNull();
      expect(isSolution(parseProblem(input), example)).toBe(true);
      expect(new Set([...input.queens, ...moves].map(({ row }) => row)).size).toBe(input.n);
    }),
    { seed: SEED, numRuns: 50 },
  );
});

describe("a large board", () => {
  test.each([31, 32, 33, 64])("n=%i is counted once it is nearly full", async (n) => {
    const queens = queensOf(constructBoard(n));
    const { completions, forced } = await analyzeLarge({ n }, queens.slice(0, -2));
    expect([completions, forced]).toEqual([1n, queens.slice(-2)]);
  });

  test("gets an example and a hint where there are too many completions to count", async () => {
    const { outcome, completions, example, hint } = await analyzeLarge({ n: 64 }, [at(9, 9)]);
    expect([outcome, completions, hint.action]).toEqual(["SOLVABLE", null, "PLACE"]);
    expect(isSolution(parseProblem({ n: 64, queens: [at(9, 9), hint.square] }), example)).toBe(
      true,
    );
  });

  test("has its one wrong move found", async () => {
    const moves = queensOf(constructBoard(64)).with(20, at(20, 0));
    expect((await analyzeLarge({ n: 64 }, moves)).hint.square).toEqual(at(20, 0));
  });

  test("gets a bounded list of conflicts and a hint with a queen on every square", async () => {
    const { conflicts, hint } = await analyzeLarge({ n: 64 }, squaresOf(64));
    expect([conflicts.length, hint.action]).toEqual([MAX_CONFLICTS, "REMOVE"]);
  });

  test("is UNKNOWN, not UNSOLVABLE, where the search gives up", async () => {
    expect(await analyzeLarge(tooFewDiagonals(40))).toEqual({
      outcome: "UNKNOWN",
      conflicts: [],
      completions: null,
      example: null,
      forced: null,
      hint: null,
    });
  });
});

test.each([
  [{ n: 8 }, [at(0, 0), at(8, 0)], "BAD_USER_INPUT", ["moves", "1"]],
  [{ n: 65 }, [], "LIMIT_EXCEEDED", ["problem", "n"]],
])("%j with the moves %j is refused", (input, moves, code, field) => {
  expect(() => analyze(input, ...moves)).toThrow(expect.objectContaining({ code, field }));
});
