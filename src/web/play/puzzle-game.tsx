import { skipToken, useQuery } from "@apollo/client/react";
import { type ReactNode, useRef, useState } from "react";
import type { Square } from "../../queens/board.js";
import type { Problem } from "../../queens/problem.js";
import { conflictsAmong } from "../../queens/rules.js";
import { counted } from "../../queens/wording.js";
import { messageOf } from "../client/errors.js";
import { Button } from "../controls/buttons.js";
import { graphql } from "../generated/gql.js";
import type { NextStepQuery } from "../generated/graphql.js";
import { clock } from "../wording.js";
import { type Hint, PlayBoard } from "./play-board.js";
import { CROSS, EMPTY, type Game, QUEEN, useGame } from "./saved-game.js";

const NEXT_STEP = graphql(`
  query NextStep($problem: ProblemInput!, $moves: [SquareInput!]!, $marks: [SquareInput!]!) {
    analyze(problem: $problem, moves: $moves, marks: $marks) {
      deduction {
        reason
        place {
          ...Square
        }
        ruleOut {
          ...Square
        }
        because {
          ...Square
        }
      }
      wrongMarks {
        ...Square
      }
      hint {
        action
        square {
          ...Square
        }
      }
    }
  }

  fragment Square on Square {
    row
    column
  }
`);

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

  const position = `${String(problem.regions)} ${game.position}`;
  const [hintedPosition, setHintedPosition] = useState<string>();
  const wantsHint = hintedPosition === position;
  const { data, error, refetch } = useQuery(
    NEXT_STEP,
    wantsHint ? { variables: { problem, moves: queens, marks: crosses } } : skipToken,
  );
  const waiting: Hint = { text: error ? messageOf(error) : "Thinking…" };
  const hint = wantsHint ? (data?.analyze ? hintIn(data.analyze) : waiting) : undefined;
  const set = (mark: string, squares: readonly Square[] = []) =>
    squares.map((square) => [square, mark] as const);
  const hinted = [
    ...set(QUEEN, hint?.place),
    ...set(CROSS, hint?.ruleOut),
    ...set(EMPTY, hint?.remove),
  ];

  const play: Game["play"] = (changes, merge) => {
    if (!merge) onMove();
    setHintedPosition(undefined);
    game.play(changes, merge);
  };

  // A drag that starts on a cross rubs crosses out. No drag touches a queen.
  const dragMark = useRef(CROSS);
  function drag(path: readonly Square[], isStart: boolean): void {
    if (isStart) dragMark.current = markAt(path[0]) === CROSS ? EMPTY : CROSS;
    const squares = path.filter((square) => markAt(square) !== QUEEN);
    play(set(dragMark.current, squares), !isStart);
  }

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
        <div className="toolbar">
          <Button
            className="primary"
            disabled={isSolved || !!placeholder}
            onClick={() =>
              error && wantsHint ? refetch().catch(() => {}) : setHintedPosition(position)
            }
          >
            Hint
          </Button>
          <Button disabled={hinted.length === 0} onClick={() => play(hinted)}>
            Apply
          </Button>
          <Button disabled={!game.canUndo} onClick={game.undo}>
            Undo
          </Button>
          <Button
            disabled={queens.length + crosses.length === 0}
            onClick={() => play(set(EMPTY, [...queens, ...crosses]))}
          >
            Clear
          </Button>
        </div>
        <p className={hint ? "advice hint" : "advice quiet"} role="status">
          {hint?.text ??
            "Put one queen in each row, column and region. No two may touch, even at a corner. Tap to cross a square out, again for a queen, or drag to cross out many."}
        </p>
      </section>
    </>
  );
}

function summary(problem: Problem, queens: readonly Square[]): string {
  const conflicts = [...conflictsAmong(problem, queens)].length;
  return conflicts > 0 ? counted(conflicts, "conflict") : `${problem.n - queens.length} to go`;
}

/** A mistake comes first, since nothing sound follows from it. */
function hintIn({ deduction, wrongMarks, hint }: NonNullable<NextStepQuery["analyze"]>): Hint {
  if (hint?.action === "REMOVE") {
    return {
      text: "The outlined queen is not in the solution. Take it back.",
      remove: [hint.square],
    };
  }
  if (wrongMarks.length > 0) {
    const text = "The outlined square should not be crossed out. Look at it again.";
    return { text, remove: wrongMarks.slice(0, 1) };
  }
  if (deduction) {
    const { reason, because, ruleOut, place } = deduction;
    return { text: reason, because, ruleOut, place: place ? [place] : [] };
  }
  const text = "No simple argument goes further, but the outlined square holds a queen.";
  return hint ? { text, place: [hint.square] } : { text: "No move can help here." };
}
