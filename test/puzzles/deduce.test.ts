import fc from "fast-check";
import { Candidates } from "../../src/engine/puzzles/candidates.js";
import { withSameArgument } from "../../src/engine/puzzles/same-argument.js";
import { withShortestChain } from "../../src/engine/puzzles/shortest-chain.js";
import * as local from "../../src/engine/puzzles/tasks.js";
import { nextStep } from "../../src/engine/puzzles/techniques.js";
import { queensOf } from "../../src/engine/queens/board.js";
import { parseProblem } from "../../src/engine/queens/problem.js";
import { attackBetween } from "../../src/engine/queens/rules.js";
import { constructBoard } from "../../src/engine/solver/one/construction.js";
import { Grid } from "../../src/engine/solver/one/grid.js";
import { ThreadPool } from "../../src/service/threads/pool.js";
import { mixedProblems, squaresOf, symmetricProblems } from "../solver/one/problems.js";
import { oracle } from "../support/oracle.js";
import { SEED, squareOn } from "../support/problems.js";
import { play } from "./play.js";

const { deduce, difficultyOf, findWrongMarks, makePuzzle } = local;
const pool = new ThreadPool(local, { threads: 1 });
const { tasks } = pool;
afterAll(() => pool.close());

const at = (row, column) => ({ row, column });
const isSame = (a, b) => a.row === b.row && a.column === b.column;
const holds = (board) => (square) => board[square.row] === square.column;
const regionPuzzle = (...regions) =>
  parseProblem({ n: regions.length, rules: "NO_TOUCH", regions });

const problems = fc.oneof({ arbitrary: mixedProblems(4, 7), weight: 3 }, symmetricProblems(4, 7));
const mixedPositions = problems.chain((input) =>
  fc.tuple(
    fc.constant(parseProblem(input)),
    fc.array(squareOn(input.n), { maxLength: 1 }),
    fc.array(squareOn(input.n), { maxLength: input.n }),
  ),
);
const puzzlePositions = fc
  .tuple(fc.integer({ min: 6, max: 8 }), fc.nat())
  .map(([n, seed]) => [makePuzzle(n, "REGIONS", String(seed)).problem, [], []]);

test("LAST_SQUARE places a queen", () => {
  expect(deduce(parseProblem({ n: 4 }), [at(0, 1)])).toEqual({
    technique: "LAST_SQUARE",
    place: at(1, 3),
    ruleOut: [],
    because: [at(1, 3)],
    reason: "This is the only square left in the 2nd row, so it must hold the queen.",
    steps: [],
  });
});

test("WOULD_EMPTY rules out all that attacks the whole of a group", () => {
  const problem = regionPuzzle("AABBB", "CCCBB", "CCDDB", "EEDDD", "EEEDD");
  expect(deduce(problem, [])).toEqual({
    technique: "WOULD_EMPTY",
    place: null,
    ruleOut: [at(0, 2), at(0, 3), at(0, 4), at(1, 0), at(1, 1)],
    because: [at(0, 0), at(0, 1)],
    reason:
      "A queen on any of these squares would attack every square left in the highlighted region, which needs a queen of its own.",
    steps: [],
  });
});

test("CONFINED names both sets of groups", () => {
  const because = [at(0, 0), at(0, 5), at(2, 0), at(2, 5)];
  const inRows = ({ row }) => row === 0 || row === 2;
  const marks = squaresOf(8).filter((square) => inRows(square) && square.column % 5 !== 0);
  expect(deduce(parseProblem({ n: 8, rules: "NO_TOUCH" }), [], marks)).toEqual({
    technique: "CONFINED",
    place: null,
    ruleOut: squaresOf(8).filter((square) => !inRows(square) && square.column % 5 === 0),
    because,
    reason:
      "All the squares left in the 1st and 3rd rows lie in the 1st and 6th columns. Their 2 queens fill those 2 columns, so every other square there is out.",
    steps: [],
  });
});

test("CONTRADICTION tells the chain from the supposed queen to the empty group", () => {
  expect(deduce(parseProblem({ n: 4 }), [])).toEqual({
    technique: "CONTRADICTION",
    place: null,
    ruleOut: [at(1, 1)],
    because: [at(2, 0), at(2, 1), at(2, 2), at(2, 3), at(3, 2)],
    reason:
      "Cross out this square. Suppose that a queen stood on it. Then a queen must go on the 3rd square of the 4th row, the last square left in its column. That would leave no square for the 3rd row, which needs a queen.",
    steps: [
      {
        place: at(1, 1),
        ruleOut: [],
        because: [],
        reason: "Cross out this square. Suppose that a queen stood on it.",
      },
      {
        place: at(3, 2),
        ruleOut: [],
        because: [at(3, 2)],
        reason: "Then the 3rd column has only this square for its queen.",
      },
      {
        place: null,
        ruleOut: [],
        because: [at(2, 0), at(2, 1), at(2, 2), at(2, 3)],
        reason: "That leaves no square for the 3rd row, which needs a queen.",
      },
    ],
  });
});

test("a player is shown a short chain, whose steps name regions by their letters", () => {
  const { problem } = makePuzzle(9, "REGIONS", "2026-12-28", { difficulty: "HARD", version: 2 });
  const { steps } = play(problem).steps[13];
  // Taking the simplest step each time needs one more.
  expect(steps.map(({ reason }) => reason)).toEqual([
    "Cross out this square. Suppose that a queen stood on it.",
    "Then the 8th row has only this square for its queen.",
    "Then region B has only this square for its queen.",
    "That leaves no square for the 5th row, which needs a queen.",
  ]);
  expect(problem.regions[steps[2].place.row][steps[2].place.column]).toBe("B");
});

test("the squares that one chain rules out come as one deduction", () => {
  const { problem } = makePuzzle(10, "REGIONS", "s6", { difficulty: "HARD", version: 2 });
  const chains = play(problem).steps.filter(({ steps }) => steps.length > 0);
  const told = chains.map(({ steps }) => JSON.stringify(steps.slice(1)));
  expect(new Set(told).size).toBe(chains.length);
  const { ruleOut, steps } = chains.find(({ ruleOut }) => ruleOut.length > 5);
  expect(steps[0].reason).toBe(
    `Cross out these ${ruleOut.length} squares. Suppose that a queen stood on one of them.`,
  );
});

test("every step is sound and new, and there is none after a mistake", () => {
  const seen = { LAST_SQUARE: 0, WOULD_EMPTY: 0, CONFINED: 0, CONTRADICTION: 0, mistake: 0 };
  fc.assert(
    fc.property(fc.oneof(mixedPositions, puzzlePositions), ([problem, moves, marks]) => {
      const boards = oracle(problem).filter(
        (board) => moves.every(holds(board)) && !marks.some(holds(board)),
      );
      const { steps } = play(problem, moves, marks);
      if (boards.length === 0) {
        seen.mistake++;
        return void expect(steps).toEqual([]);
      }
      const queens = [...problem.queens, ...moves];
      const crossed = [...problem.blocked, ...marks];
      const isClosed = (square) =>
        crossed.some((other) => isSame(other, square)) ||
        queens.some((queen) => attackBetween(problem, queen, square));
      for (const { technique, place, ruleOut, because } of steps) {
        seen[technique]++;
        expect([place !== null, because.length > 0]).toEqual([ruleOut.length === 0, true]);
        expect([...ruleOut, ...because].filter(isClosed)).toEqual([]);
        expect(boards.filter((board) => ruleOut.some(holds(board)))).toEqual([]);
        if (place) expect(boards.filter((board) => !holds(board)(place))).toEqual([]);
        if (place) queens.push(place);
        crossed.push(...ruleOut);
      }
    }),
    { seed: SEED, numRuns: 200 },
  );
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(10);
});

test("each step of a CONTRADICTION follows from just the steps that the player is told", () => {
  const seen = new Set();
  const savings = [];
  function expectComplete(position, supposed, { chain, groups: [emptied] }) {
    const groupsOf = (square) => position.grid.families.map((family) => family[square]);
    position.place(supposed);
    for (const link of chain) {
      seen.add(link.technique);
      const squares = link.groups.flatMap((group) => position.squaresIn(group));
      if (link.technique === "LAST_SQUARE") {
        expect(squares).toEqual([link.place]);
      } else if (link.technique === "WOULD_EMPTY") {
        const attackers = position.attackersOf(link.groups[0], squares);
        expect(attackers).toEqual(expect.arrayContaining(link.ruleOut));
      } else {
        const isWithin = (square) => groupsOf(square).some((group) => link.within.includes(group));
        expect([...squares, ...link.ruleOut].every(isWithin)).toBe(true);
      }
      position.apply(link);
    }
    expect(position.squaresIn(emptied)).toEqual([]);
  }
  for (let seed = 0; seed < 30; seed++) {
    const kind = seed % 2 ? "REGIONS" : "BLOCKED_SQUARES";
    const position = Candidates.of(new Grid(makePuzzle(8, kind, String(seed)).problem), []);
    for (let step; (step = nextStep(position, "HARD")); position.apply(step)) {
      if (!step.chain) continue;
      const shortest = withShortestChain(position, step);
      for (const told of [step, withSameArgument(position, shortest)]) {
        for (const supposed of told.ruleOut) expectComplete(position.copy(), supposed, told);
      }
      savings.push(step.chain.length - shortest.chain.length);
    }
  }
  expect(seen.size).toBe(3);
  expect([Math.min(...savings), Math.max(...savings) > 0]).toEqual([0, true]);
});

test("a puzzle's difficulty is the hardest step that a player is shown", () => {
  const seen = new Set();
  fc.assert(
    fc.property(puzzlePositions, ([problem]) => {
      seen.add(difficultyOf(problem));
      expect(difficultyOf(problem)).toBe(play(problem).difficulty);
    }),
    { seed: SEED, numRuns: 40 },
  );
  expect([...seen].sort()).toEqual(["EASY", "HARD", "MEDIUM"]);
  expect(difficultyOf(parseProblem({ n: 8 }))).toBeNull();
});

test("the wrong marks are those on a queen of every completion", () => {
  let wrong = 0;
  fc.assert(
    fc.property(mixedPositions, ([problem, moves, marks]) => {
      const boards = oracle(problem).filter((board) => moves.every(holds(board)));
      const expected = squaresOf(problem.n)
        .filter((square) => marks.some((mark) => isSame(mark, square)))
        .filter((mark) => boards.length > 0 && boards.every((board) => holds(board)(mark)));
      expect(findWrongMarks(problem, moves, marks)).toEqual(expected);
      wrong += expected.length;
    }),
    { seed: SEED, numRuns: 300 },
  );
  expect(wrong).toBeGreaterThan(5);
});

test("marks that are wrong only together stop the deductions, and none is named", () => {
  const position = [parseProblem({ n: 4 }), [], [at(0, 1), at(0, 2)]];
  expect([deduce(...position), findWrongMarks(...position)]).toEqual([null, []]);
});

test("n=64 gets a step when nearly full, and none when empty", async () => {
  const problem = parseProblem({ n: 64 });
  const queens = queensOf(constructBoard(64));
  expect((await tasks.deduce(problem, queens.slice(0, -1))).place).toEqual(queens[63]);
  expect(await tasks.deduce(problem, [])).toBeNull();
});

test.each([deduce, findWrongMarks])("%p refuses a mark off the board", (task) => {
  expect(() => task(parseProblem({ n: 8 }), [], [at(0, 0), at(0, 8)])).toThrow(
    expect.objectContaining({ code: "BAD_USER_INPUT", field: ["marks", "1"] }),
  );
});
