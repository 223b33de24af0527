// A filter is a queen or a blocked square of the problem, so a filtered list is a problem like any other.

import type { ReactNode } from "react";
import type { Square } from "../../engine/queens/board.js";
import { problemToText } from "../../engine/queens/problem-text.js";
import { parseProblem, type Problem } from "../../engine/queens/problem.js";
import { includes } from "../board/grid.js";
import { Button } from "../controls/buttons.js";
import { currentAddress, navigate } from "../state/address.js";

const FILTERS = { queens: "Queen", blocked: "No queen" };
export type Filter = keyof typeof FILTERS;
const KINDS = Object.keys(FILTERS) as Filter[];

export const filterCount = ({ queens, blocked }: Problem): number => queens.length + blocked.length;

export const unfiltered = (problem: Problem): Problem => ({ ...problem, queens: [], blocked: [] });

export function filterAt(problem: Problem, square: Square): Filter | undefined {
  return KINDS.find((kind) => includes(problem[kind], square));
}

/** The job and the board's number belong to the old list, so they are left behind. */
function open(problem: Problem): void {
  const { goal, show } = currentAddress();
  navigate({ problem: problemToText(parseProblem(problem)), goal, show });
}

export function addFilter(problem: Problem, kind: Filter, square: Square): void {
  open({ ...problem, [kind]: [...problem[kind], square] });
}

export function removeFilter(problem: Problem, kind: Filter, square: Square): void {
  open({ ...problem, [kind]: problem[kind].filter((other) => !includes([square], other)) });
}

export function FilterChips({ problem }: { problem: Problem }): ReactNode {
  return (
    <div className="chips" role="group" aria-label="Filters">
      {KINDS.flatMap((kind) =>
        problem[kind].map((square) => {
          const text = `${FILTERS[kind]} at ${square.row}, ${square.column}`;
          return (
            <Button
              key={text}
              once
              className={kind}
              aria-label={`Remove filter: ${text}`}
              onClick={() => removeFilter(problem, kind, square)}
            >
              {text} <span aria-hidden>×</span>
            </Button>
          );
        }),
      )}
      {filterCount(problem) > 1 && (
        <Button once onClick={() => open(unfiltered(problem))}>
          Remove all
        </Button>
      )}
    </div>
  );
}
