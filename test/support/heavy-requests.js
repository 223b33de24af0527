// What one caller can send, inside every limit, that would keep the others out if it could.

const upTo = (count) => [...Array(count).keys()];

/** A region on each wrapped diagonal. It has no solution, which takes a search long to find out. */
export function hardAnalysis() {
  const n = 24;
  const regionOf = (row, column) => String.fromCharCode(97 + ((row + column) % n));
  const regions = upTo(n).map((row) =>
    upTo(n)
      .map((column) => regionOf(row, column))
      .join(""),
  );
  return {
    query: "query ($problem: ProblemInput!) { analyze(problem: $problem) { __typename } }",
    variables: { problem: { n, rules: "CLASSIC", regions } },
  };
}

/** Each index gives another problem, which is searched on the spot. */
export function constrainedPage(index) {
  const n = 12;
  const blocked = upTo(3).map((row) => ({ row, column: Math.floor(index / n ** row) % n }));
  return {
    query:
      "query ($problem: ProblemInput!) { solutions(problem: $problem, first: 1) { totalCount } }",
    variables: { problem: { n, blocked } },
  };
}

/** Its estimate is tiny, and it would never end. Each index gives another such problem. */
export function endlessProblem(index = 0) {
  const n = 32;
  const isBlocked = ({ row, column }) =>
    row < 6 ? column >= 6 && column !== 9 + 2 * row : row < 12 && column >= 6;
  const squares = upTo(n).flatMap((row) => upTo(n).map((column) => ({ row, column })));
  const blocked = [...squares.filter(isBlocked), { row: n - 1, column: index }];
  return { n, rules: "NO_TOUCH", blocked };
}

/** Pages of 1,000 boards, with an object for each queen. */
export function widePages(n, pages = 8) {
  const page = (index) =>
    `p${index}: solutions(problem: { n: ${n} }, first: 1000, offset: ${1000 * index}) {
      nodes { queens { row column } }
    }`;
  return { query: `{ ${upTo(pages).map(page).join(" ")} }` };
}

const withVariables = (json) => `{"query":"{ __typename }","variables":${json}}`;

/** Bodies of about 8 MB. */
export const LARGE_BODIES = {
  "nested lists": () => withVariables(`{"a":${"[".repeat(4e6)}${"]".repeat(4e6)}}`),
  "700,000 keys": () =>
    withVariables(`{${upTo(700_000).map((key) => `"${key.toString(36)}_k":0`)}}`),
};
