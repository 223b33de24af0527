import { type ReactNode, useRef } from "react";
import type { Square } from "../../engine/queens/board.js";
import type { Problem } from "../../engine/queens/problem.js";
import { conflictsAmong } from "../../engine/queens/rules.js";
import { counted } from "../../engine/queens/wording.js";
import { Button } from "../controls/buttons.js";
import { clock } from "../wording.js";
import { Advice } from "./hint.js";
import { PlayBoard } from "./play-board.js";
import { CROSS, EMPTY, type Game, QUEEN, setTo, useGame } from "./saved-game.js";
import { useHint } from "./use-hint.js";

const AFTER_A_TAP = { [EMPTY]: CROSS, [CROSS]: QUEEN, [QUEEN]: EMPTY };

interface Props {
  problem: Problem;
  firstQueens: readonly Square[];
  /** Shown in place of the board until the puzzle has come. */
  placeholder?: ReactNode;
  onMove: () => void;
}

export function PuzzleGame({ problem, firstQueens, placeholder, onMove }: Props): ReactNode {
  const game = useGame(problem, firstQueens);
  const { queens, crosses, isSolved, markAt } = game;
  const { hint, changes: hinted, ask } = useHint(problem, game);

  const play: Game["play"] = (changes, merge) => {
    if (!merge) onMove();
    game.play(changes, merge);
  };

  // A drag that starts on a cross rubs crosses out. No drag touches a queen.
  const dragMark = useRef(CROSS);
  function drag(path: readonly Square[], isStart: boolean): void {
    if (isStart) dragMark.current = markAt(path[0]) === CROSS ? EMPTY : CROSS;
    const squares = path.filter((square) => markAt(square) !== QUEEN);
    play(setTo(dragMark.current, squares), !isStart);
  }

  const buttons = (
    <>
      <Button className="primary" disabled={isSolved || !!placeholder} onClick={ask}>
        Hint
      </Button>
      <Button disabled={hinted.length === 0} onClick={() => play(hinted)}>
        Apply
      </Button>
      <Button disabled={!game.canUndo} onClick={game.undo}>
        Undo
      </Button>
      <Button disabled={queens.length + crosses.length === 0} onClick={game.clear}>
        Clear
      </Button>
    </>
  );

  return (
    <>
      <section className="stage">
        {placeholder ?? (
          <PlayBoard
            {...{ problem, queens, crosses, hint }}
            origin={1}
            win={`Solved in ${clock(game.seconds)}`}
            onPick={(square) => isSolved || play([[square, AFTER_A_TAP[markAt(square)]]])}
            onDrag={isSolved ? undefined : drag}
          />
        )}
      </section>
      <section className={isSolved ? "card good" : "card"} aria-label="Game">
        <p className="score">
          <strong className="figure" role="status">
            {isSolved ? "Solved!" : summary(problem, queens)}
          </strong>
          <span className="figure" role="timer" aria-label="Time">
            {clock(game.seconds)}
          </span>
        </p>
        <Advice hint={hint} buttons={buttons}>
          Put one queen in each row, column and region. No two may touch, even at a corner. Tap to
          cross a square out, again for a queen, or drag to cross out many.
        </Advice>
      </section>
    </>
  );
}

function summary(problem: Problem, queens: readonly Square[]): string {
  const conflicts = [...conflictsAmong(problem, queens)].length;
  return conflicts > 0 ? counted(conflicts, "conflict") : `${problem.n - queens.length} to go`;
}
