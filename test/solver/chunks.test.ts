import { createHash } from "node:crypto";
import fc from "fast-check";
import { boardsOf, compareBoards, joinRuns } from "../../src/engine/queens/board.js";
import { parseProblem, plainProblem } from "../../src/engine/queens/problem.js";
import { EntryCursor, packEntries } from "../../src/engine/solver/chunks/prefix-counts.js";
import { packSafeIndex, unpackSafeIndex } from "../../src/engine/solver/chunks/safe-index.js";
import {
  packSharedPrefix,
  unpackSharedPrefix,
} from "../../src/engine/solver/chunks/shared-prefix.js";
import { listBoards } from "../../src/engine/solver/enumerate.js";
import {
  findRandomBoard,
  isPacked,
  readChunk,
  solveWithin,
} from "../../src/engine/solver/tasks.js";
import { oracle } from "../support/oracle.js";
import { SEED } from "../support/problems.js";
import { runJob, textOf, textOfRun } from "../support/solver.js";

const hex = (bytes) => Buffer.from(bytes).toString("hex");
const chunkOf = (encoding, boardCount, data) => ({
  encoding,
  boardCount,
  data: Buffer.from(data, "hex"),
});

// Stored chunks outlive releases. If one of these fails, give the new format a new encoding.
describe("the stored bytes", () => {
  test("of the safe index", () => {
    // From the lowest bit: 1 of 6, 0 of 3, 1 of 2, 0 of 2, 0 of 2; 0 shared; 0 of 4, 2 of 3, 0 of 2.
    const problem = plainProblem(6);
    const [chunk] = solveWithin(problem, 1).result.chunks;
    expect([chunk.encoding, hex(chunk.start), hex(chunk.data)]).toEqual([
      1,
      "010305000204",
      "02002140",
    ]);
    expect(textOfRun(readChunk(problem, chunkOf(1, 2, "02002140"), 0, 2), 6)).toBe(
      "1,3,5,0,2,4\n2,5,1,4,0,3",
    );
  });

  test("of the safe index, across blocks", () => {
    const [{ data }] = solveWithin(plainProblem(11), 1).result.chunks;
    expect(createHash("sha256").update(data).digest("hex").slice(0, 16)).toBe("fe03d9deffc59392");
  });

  test("of shared prefixes", () => {
    const input = { n: 5, rules: "NO_TOUCH", queens: [{ row: 0, column: 0 }] };
    const [chunk] = solveWithin(parseProblem(input), 1).result.chunks;
    expect([chunk.encoding, hex(chunk.data)]).toEqual([2, "0000020401030103010402"]);
    const run = readChunk(parseProblem(input), chunkOf(2, 2, "0000020401030103010402"), 0, 2);
    expect(textOfRun(run, 5)).toBe(textOf(oracle(input)));
  });

  test("of prefix counts, which any release can read whatever its own leaves are", () => {
    const entries = [
      { prefix: Uint8Array.of(0, 2, 5), count: 64 },
      { prefix: Uint8Array.of(1), count: 298 },
    ];
    const data = "000225404221aa02";
    expect(hex(packEntries(entries))).toBe(data);
    const run = readChunk(plainProblem(10), chunkOf(3, 362, data), 60, 362);
    expect(textOfRun(run, 10)).toBe(textOf(oracle({ n: 10 }).slice(60, 362)));
  });
});

describe.each([
  ["the safe index", packSafeIndex, unpackSafeIndex],
  ["shared prefixes", packSharedPrefix, unpackSharedPrefix],
])("%s", (_, pack, unpack) => {
  // A solution of n=32, whose first 17 queens leave many ways to place the rest.
  const queens = [...Array(17).keys()].map((row) => ({ row, column: row < 16 ? 2 * row + 1 : 2 }));
  const problems = [{ n: 1 }, { n: 4 }, { n: 11 }, { n: 32, queens }].map(parseProblem);

  test("gives back any range of any ascending boards", () => {
    const lists = problems.map((problem) =>
      boardsOf(joinRuns([...listBoards(problem)]), problem.n).slice(0, 4096),
    );
    const property = fc.property(
      fc.constantFrom(...lists),
      fc.integer({ min: 1, max: 5 }),
      fc.nat(),
      fc.nat(),
      (list, stride, a, b) => {
        const boards = list.filter((_, index) => index % stride === 0);
        const n = boards[0].length;
        const [from, to] = [a, b].map((end) => end % (boards.length + 1)).sort((x, y) => x - y);
        expect(hex(unpack(pack(joinRuns(boards), n), n, from, to))).toBe(
          hex(joinRuns(boards.slice(from, to))),
        );
      },
    );
    fc.assert(property, { seed: SEED, numRuns: 60 });
  });
});

describe("the safe index, whose blocks are unpacked side by side,", () => {
  const randomBoards = (n) =>
    Array.from({ length: 1100 }, (_, seed) => findRandomBoard(plainProblem(n), `${seed}`).board)
      .sort(compareBoards)
      .filter((board, i, boards) => i === 0 || compareBoards(board, boards[i - 1]) > 0);

  // Unlike neighbours in a list, these share few rows, and take more bits than a lane holds.
  test.each([12, 16, 17, 32])("gives back scattered boards of n=%i", (n) => {
    const run = joinRuns(randomBoards(n).map((board) => Uint8Array.from(board)));
    const data = packSafeIndex(run, n);
    for (const to of [600, 900, run.length / n]) {
      expect(hex(unpackSafeIndex(data, n, 3, to))).toBe(hex(run.subarray(3 * n, to * n)));
    }
  });

  test.each([600, 1340])("refuses a rank that no column has, in a read of %i boards", (to) => {
    const [{ data }] = solveWithin(plainProblem(11), 1).result.chunks;
    const secondBlock = 2 + Buffer.from(data).readUInt16LE();
    data[secondBlock + 2] |= 15;
    expect(() => unpackSafeIndex(data, 11, 0, to)).toThrow("unreachable");
  });
});

test("any entries of an index read back the same", () => {
  const prefixes = fc.uint8Array({ minLength: 1, maxLength: 32, max: 31, size: "max" });
  const similarPrefixes = fc.uint8Array({ minLength: 1, maxLength: 4, max: 1 });
  const entry = fc.record({
    prefix: fc.oneof(prefixes, similarPrefixes),
    count: fc.integer({ min: 1, max: 2 ** 30 }),
  });
  const property = fc.property(fc.array(entry), (entries) => {
    const read = [];
    for (const cursor = new EntryCursor(packEntries(entries)); cursor.next();) {
      read.push({ prefix: cursor.prefix, count: cursor.count });
    }
    expect(read).toEqual(entries);
  });
  fc.assert(property, { seed: SEED });
});

describe.each([
  ["BOARDS", { n: 10 }, true],
  ["BOARDS", { n: 7, rules: "NO_TOUCH" }, true],
  ["INDEX", { n: 10 }, false],
])("a %s chunk of %j", (kind, input, needsNoSearch) => {
  const problem = parseProblem(input);
  const firstChunk = () => runJob(problem, kind).chunks[0];

  test("tells whether reading needs a search", () => {
    expect(isPacked(firstChunk())).toBe(needsNoSearch);
  });

  test("owns its bytes, as do the boards read from it", () => {
    const chunk = firstChunk();
    for (const bytes of [chunk.start, chunk.data, readChunk(problem, chunk, 1, 3)]) {
      expect(bytes.buffer.byteLength).toBe(bytes.length);
    }
  });

  test("is not read past its end, when cut short, or in an unknown encoding", () => {
    const chunk = firstChunk();
    const read = (changes, to = chunk.boardCount) =>
      readChunk(problem, { ...chunk, ...changes }, 0, to);
    expect(() => read({}, chunk.boardCount + 1)).toThrow("has no range");
    expect(() => read({ data: chunk.data.slice(0, -1) })).toThrow("damaged");
    expect(() => read({ encoding: 99 })).toThrow("encoding 99 is unknown");
  });
});
