// The plainest search there is. It shares no code with the product.

// Looked up once, because globals are slow inside jest.
const { abs } = Math;

const IS_UNCHANGED_BY = {
  HALF_TURN: (board, last) => board.every((column, row) => board[last - row] === last - column),
  QUARTER_TURN: (board, last) => board.every((column, row) => board[column] === last - row),
};

/** For queens in different rows and columns. */
const ATTACKS = {
  CLASSIC: (rows, columns) => rows === columns,
  NO_TOUCH: (rows, columns) => rows === 1 && columns === 1,
  TOROIDAL: (rows, columns, n) => (rows - columns) % n === 0 || (rows + columns) % n === 0,
  SUPERQUEEN: (rows, columns) => rows === columns || rows * columns === 2,
};

export const ALL_RULES = Object.keys(ATTACKS);

function comesFirst(board) {
  const text = (image) => String.fromCharCode(...image);
  let image = board;
  for (let turns = 0; turns < 4; turns++) {
    image = image.map((_, row) => board.length - 1 - image.indexOf(row));
    if (text(image) < text(board) || text(image.toReversed()) < text(board)) return false;
  }
  return true;
}

/** Every board of a problem, given as the API takes it, in ascending order. */
export function oracle({
  n,
  queens = [],
  blocked = [],
  regions = null,
  rules = "CLASSIC",
  symmetry = null,
  fundamental = false,
}) {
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
      if (ATTACKS[rules](row - earlier, apart, n)) return false;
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
  return boards
    .filter((board) => !symmetry || IS_UNCHANGED_BY[symmetry](board, n - 1))
    .filter((board) => !fundamental || comesFirst(board));
}
