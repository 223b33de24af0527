import type { ReactNode } from "react";
import type { Square } from "../../queens/board.js";
import type { Problem } from "../../queens/problem.js";
import { attackBetween, conflictsAmong } from "../../queens/rules.js";
import { Frame } from "../board/chessboard.js";
import { type Cell, Grid, type GridProps, includes } from "../board/grid.js";
import { Attacks, Cross, Queen, regionStyle } from "../board/pieces.js";

/** A hint's words, and the squares that it points at. */
export interface Hint {
  text: string;
  /** The squares that the argument rests on. */
  because?: readonly Square[];
  place?: readonly Square[];
  ruleOut?: readonly Square[];
  /** Queens or crosses to take back. */
  remove?: readonly Square[];
}

interface Props extends Omit<GridProps, "n" | "cellAt"> {
  problem: Problem;
  queens: readonly Square[];
  crosses?: readonly Square[];
  hint?: Hint;
  /** Announced over the board once it is solved. */
  win: string;
}

/** The rules are the server's own code, so the browser can tell a win at once, even offline. */
export function isWon(problem: Problem, queens: readonly Square[]): boolean {
  return queens.length === problem.n && conflictsAmong(problem, queens).next().done === true;
}

export function PlayBoard({ problem, queens, crosses = [], hint, win, ...grid }: Props): ReactNode {
  const { n, regions, blocked } = problem;
  const conflicts = [...conflictsAmong(problem, queens)];
  const inConflict = queens.filter((queen) => conflicts.some((c) => includes(c.squares, queen)));
  const { because = [], place = [], ruleOut = [], remove = [] } = hint ?? {};
  const isSolved = isWon(problem, queens);

  function cellAt(square: Square): Cell {
    const [hasQueen, hasCross] = [includes(queens, square), includes(crosses, square)];
    const isEmpty = !hasQueen && !hasCross && !isSolved;
    const states = Object.entries({
      conflict: includes(inConflict, square),
      blocked: includes(blocked, square),
      attacked: isEmpty && queens.some((queen) => attackBetween(problem, queen, square)),
      highlighted: includes(because, square),
      hinted: includes([...place, ...ruleOut, ...remove], square),
    }).flatMap(([state, holds]) => (holds ? [state] : []));
    const region = regions?.[square.row][square.column];
    const contents = [region && `region ${region}`, hasQueen && "queen", hasCross && "crossed out"];
    return {
      label: [...contents, ...states].filter(Boolean).join(", "),
      className: [region && "region", isEmpty && "empty", ...states].filter(Boolean).join(" "),
      style: regions ? regionStyle(regions, square) : undefined,
      children: (
        <>
          {region && <span className="letter" data-letter={region} />}
          {(hasQueen || includes(place, square)) && <Queen />}
          {(hasCross || includes(ruleOut, square)) && <Cross />}
        </>
      ),
    };
  }

  const hasHighlights = because.length + place.length + ruleOut.length + remove.length > 0;
  return (
    <Frame n={n} origin={grid.origin} className={isSolved ? "won" : hasHighlights ? "hinting" : ""}>
      <Grid n={n} cellAt={cellAt} {...grid} />
      <Attacks n={n} attacks={conflicts} />
      {isSolved && (
        <p className="message win" aria-hidden>
          <Queen /> {win}
        </p>
      )}
    </Frame>
  );
}
