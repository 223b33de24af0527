// A puzzle's hint. It belongs to the position in which it was asked for, and stays while the player
// follows it.

import { skipToken, useQuery } from "@apollo/client/react";
import { useState } from "react";
import type { Square } from "../../engine/queens/board.js";
import type { Problem } from "../../engine/queens/problem.js";
import { includes } from "../board/grid.js";
import { messageOf } from "../client/errors.js";
import { graphql } from "../generated/gql.js";
import type { NextStepQuery } from "../generated/graphql.js";
import type { Hint } from "./hint.js";
import { type Change, CROSS, EMPTY, type Game, QUEEN, setTo } from "./saved-game.js";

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
        steps {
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

interface Hinting {
  hint?: Hint;
  /** What the hint asks for, and the player has not yet done. */
  changes: Change[];
  ask: () => void;
}

export function useHint(problem: Problem, game: Game): Hinting {
  const [asked, setAsked] = useState<Game>();
  const { data, error, refetch } = useQuery(
    NEXT_STEP,
    asked ? { variables: { problem, moves: asked.queens, marks: asked.crosses } } : skipToken,
  );
  const waiting: Hint = { text: error ? messageOf(error) : "Thinking…" };
  const hint = data?.analyze ? hintIn(data.analyze) : waiting;
  const wanted = [
    ...setTo(QUEEN, hint.place),
    ...setTo(CROSS, hint.ruleOut),
    ...setTo(EMPTY, hint.remove),
  ];
  const changes = wanted.filter(([square, mark]) => game.markAt(square) !== mark);

  const isUnmoved = asked?.position === game.position;
  const targets = wanted.map(([square]) => square);
  const holds =
    asked?.id === game.id && (isUnmoved || (changes.length > 0 && follows(asked, game, targets)));
  if (asked && !holds) setAsked(undefined);

  const ask = (): void => (error && isUnmoved ? void refetch().catch(() => {}) : setAsked(game));
  return holds ? { hint, changes, ask } : { changes: [], ask };
}

/** Further crosses spoil no argument, and taps take a hint's own squares through every mark. */
function follows(before: Game, after: Game, targets: readonly Square[]): boolean {
  return [...before.queens, ...before.crosses, ...after.queens].every(
    (square) => before.markAt(square) === after.markAt(square) || includes(targets, square),
  );
}

/** A mistake comes first, since nothing sound follows from it. */
function hintIn({ deduction, wrongMarks, hint }: NonNullable<NextStepQuery["analyze"]>): Hint {
  if (hint?.action === "REMOVE") {
    return {
      text: "The ringed queen is not in the solution. Take it back.",
      remove: [hint.square],
    };
  }
  if (wrongMarks.length > 0) {
    const text = "The ringed square should not be crossed out. Look at it again.";
    return { text, remove: wrongMarks.slice(0, 1) };
  }
  if (deduction) {
    const { reason, steps, ruleOut, place } = deduction;
    // A chain's steps are drawn, so only the group that it empties is highlighted.
    const { because } = steps.at(-1) ?? deduction;
    return { text: reason, steps, because, ruleOut, place: place ? [place] : [] };
  }
  const text = "No simple argument goes further, but the outlined square holds a queen.";
  return hint ? { text, place: [hint.square] } : { text: "No move can help here." };
}
