/** The notations that an answer may have. Where two explain as much, the earlier is the reading. */
export const FORMATS = {
  GRID: {
    name: "grids of queens and empty squares",
    description: "A row for each line or string, in any symbols: .Q..",
    isNumeric: false,
  },
  COLUMNS: { name: "column lists", description: "Each row's column: 1,3,0,2", isNumeric: true },
  FEN: { name: "FEN", description: "As in chess: 1Q2/3Q/Q3/2Q1", isNumeric: false },
  ALGEBRAIC: {
    name: "algebraic squares",
    description: "Squares by name: b4 d3 a2 c1",
    isNumeric: false,
  },
  PAIRS: {
    name: "(row, column) pairs",
    description: "Rows and columns: (0,1) (1,3) (2,0) (3,2)",
    isNumeric: true,
  },
  DIGITS: {
    name: "digit strings",
    description: "Columns with nothing between them: 2413",
    isNumeric: true,
  },
};

export type Format = keyof typeof FORMATS;
export const FORMAT_NAMES = Object.keys(FORMATS) as Format[];

export const HOW_TO_WRITE =
  'Write boards as rows of "Q" and ".", as columns such as "1,3,0,2", as FEN, or as squares such as "b4 d3 a2 c1".';
