import type { ReactNode } from "react";
import type { Square } from "../../engine/queens/board.js";
import type { Problem } from "../../engine/queens/problem.js";
import { attackBetween, conflictsAmong } from "../../engine/queens/rules.js";
import { Attacks } from "../board/attacks.js";
import { Frame } from "../board/chessboard.js";
import { type Cell, Grid, type GridProps, includes } from "../board/grid.js";
import { Cross, Queen, regionStyle } from "../board/pieces.js";
import type { Hint } from "./hint.js";

interface Props extends Omit<GridProps, "n" | "cellAt"> {
  problem: Problem;
  queens: readonly Square[];
  crosses?: readonly Square[];
  hint?: Hint;
  /** Announced over the board once it is solved. */
  win: string;
  /** Names the lines as files and ranks, in place of their numbers. */
  isChess?: boolean;
}

/** The rules are the server's own code, so the browser can tell a win at once, even offline. */
export function isWon(problem: Problem, queens: readonly Square[]): boolean {
  return queens.length === problem.n && conflictsAmong(problem, queens).next().done === true;
}

const fileOf = (column: number): string => String.fromCharCode("a".charCodeAt(0) + column);

/** Such as "b4". Ranks count from the bottom. */
export const chessName = (n: number, { row, column }: Square): string => fileOf(column) + (n - row);

export function PlayBoard(props: Props): ReactNode {
  const { problem, queens, crosses = [], hint, win, isChess, ...grid } = props;
  const { n, regions, blocked } = problem;
  const { because = [], place = [], ruleOut = [], remove = [], steps = [] } = hint ?? {};
  const conflicts = [...conflictsAmong(problem, queens)];
  const inConflict = queens.filter((queen) => conflicts.some((c) => includes(c.squares, queen)));
  // The squares of an argument's first step are drawn as the move to make: crosses, and not a queen.
  const drawn = steps.map((step, at) => (at === 0 ? { place: null, ruleOut } : step));
  const supposed = drawn.flatMap((step) => step.place ?? []);
  const ghostCrosses = [...ruleOut, ...drawn.flatMap((step) => step.ruleOut)];
  const isSolved = isWon(problem, queens);

  function isAttacked(square: Square): boolean {
    const attacks = (queen: Square): boolean => !!attackBetween(problem, queen, square);
    return [...queens, ...supposed].some(attacks) || (steps.length > 0 && ruleOut.every(attacks));
  }

  function cellAt(square: Square): Cell {
    const isIn = (squares: readonly Square[]): boolean => includes(squares, square);
    const [hasQueen, hasCross] = [isIn(queens), isIn(crosses)];
    const step = 1 + drawn.findIndex(({ place, ruleOut }) => isIn(place ? [place] : ruleOut));
    const isEmpty = !hasQueen && !hasCross && !isSolved && !step;
    const states = Object.entries({
      conflict: isIn(inConflict),
      blocked: isIn(blocked),
      attacked: isEmpty && isAttacked(square),
      highlighted: isIn(because),
      hinted: isIn(place) || isIn(remove) || (isIn(ruleOut) && !hasCross),
      wrong: isIn(remove),
      supposed: step > 0,
    }).flatMap(([state, holds]) => (holds ? [state] : []));
    const region = regions?.[square.row][square.column];
    const contents = [region && `region ${region}`, hasQueen && "queen", hasCross && "crossed out"];
    const ghost = isIn([...place, ...supposed]) ? <Queen /> : isIn(ghostCrosses) && <Cross />;
    const names = [
      step > 0 && `${isIn(supposed) ? "filled" : "out"} in step ${step}`,
      isChess && chessName(n, square),
    ];
    return {
      label: [...contents, ...states, ...names].filter(Boolean).join(", "),
      className: [region && "region", ...states].filter(Boolean).join(" "),
      style: regions ? regionStyle(regions, square) : undefined,
      children: (
        <>
          {region && <span className="letter" data-letter={region} />}
          {ghost && <span className="empty">{ghost}</span>}
          {hasQueen && <Queen />}
          {hasCross && <Cross />}
          {step > 0 && <span className="step" data-step={step} />}
        </>
      ),
    };
  }

  const hasHighlights = because.length + place.length + ruleOut.length + remove.length > 0;
  return (
    <Frame
      n={n}
      origin={grid.origin}
      nameOf={isChess ? (axis, line) => (axis === "row" ? n - line : fileOf(line)) : undefined}
      className={isSolved ? "won" : hasHighlights ? "hinting" : ""}
    >
      <Grid n={n} cellAt={cellAt} {...grid} />
      {/* Once a hint says which queen is wrong, only that one is ringed. */}
      <Attacks n={n} attacks={remove.length > 0 ? [{ squares: remove }] : conflicts} />
      {isSolved && (
        <p className="message win" aria-hidden>
          <Queen /> {win}
        </p>
      )}
    </Frame>
  );
}
