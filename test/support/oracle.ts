// The plainest search there is. It shares no code with the product.

// Looked up once, because globals are slow inside jest.
const { abs } = Math;

/** Every board of a problem, given as the API takes it, in ascending order. */
export function oracle({ n, queens = [], blocked = [], regions = null, rules = "CLASSIC" }) {
  const boards = [];
  const board = [];
  const allowed = Array.from({ length: n }, (_, row) =>
    [...Array(n).keys()].filter(
      (column) =>
        !blocked.some((square) => square.row === row && square.column === column) &&
        queens.every((queen) => (queen.row === row) === (queen.column === column)),
    ),
  );
  const isSafe = (row, column) => {
    for (let earlier = 0; earlier < row; earlier++) {
      const apart = abs(board[earlier] - column);
      if (apart === 0) return false;
      if (apart === row - earlier && (rules === "CLASSIC" || apart === 1)) return false;
      if (regions && regions[earlier][board[earlier]] === regions[row][column]) return false;
    }
    return true;
  };
  (function place(row) {
    if (row === n) return void boards.push([...board]);
    for (const column of allowed[row]) {
      if (!isSafe(row, column)) continue;
      board[row] = column;
      place(row + 1);
    }
  })(0);
  return boards;
}
