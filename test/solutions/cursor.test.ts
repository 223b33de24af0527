import { Cursors } from "../../src/service/solutions/cursor.js";

const KEY = "0123456789-_abcdefghij";
const cursors = new Cursors(KEY, 6);
const BOARD = Uint8Array.of(1, 3, 5, 0, 2, 4);

test("a cursor gives back its index and its place in the search", () => {
  expect(cursors.read(cursors.ofBoard(BOARD, 10), "after")).toMatchObject({
    before: 10,
    after: { index: 11, prefix: Uint8Array.of(1, 3, 5, 0, 2, 5) },
  });
  expect(cursors.read(cursors.ofPlace(10, Uint8Array.of(2, 0)), "before")).toMatchObject({
    before: 10,
    after: { index: 10, prefix: Uint8Array.of(2, 0) },
  });
});

test.each([cursors.ofBoard(BOARD, 10), cursors.ofPlace(10, BOARD)])(
  "%s with any one character changed or lost is refused",
  (cursor) => {
    [...cursor].forEach((character, at) => {
      for (const other of ["", "0", "2", "a", ".", "-"].filter((other) => other !== character)) {
        const altered = cursor.slice(0, at) + other + cursor.slice(at + 1);
        expect(() => cursors.read(altered, "after")).toThrow(/^after is/);
      }
    });
  },
);

test("a cursor is refused for another problem whose key starts alike", () => {
  const other = new Cursors(KEY.replace("j", "k"), 6);
  expect(() => other.read(cursors.ofBoard(BOARD, 10), "after")).toThrow(/^after is/);
});
