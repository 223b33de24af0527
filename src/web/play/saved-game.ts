// A player's progress on a puzzle, kept in the browser under the puzzle's regions.

import { useReactiveVar } from "@apollo/client/react";
import { useEffect } from "react";
import type { Square } from "../../queens/board.js";
import type { Problem } from "../../queens/problem.js";
import { storedVar } from "../state/stored.js";
import { isWon } from "./play-board.js";

export const [EMPTY, CROSS, QUEEN] = [".", "x", "Q"];

interface SavedGame {
  id: string;
  /** Every position so far, for Undo. Each has a character for each square, in reading order. */
  positions: string[];
  seconds: number;
}

export interface Game {
  position: string;
  queens: Square[];
  crosses: Square[];
  seconds: number;
  isSolved: boolean;
  canUndo: boolean;
  markAt: (square: Square) => string;
  /** With `merge`, this and the change before it are undone together. */
  play: (changes: (readonly [Square, string])[], merge?: boolean) => void;
  undo: () => void;
}

const MAX_GAMES = 30;
const MAX_UNDOS = 200;

/** The most recently played first. */
const savedGames = storedVar<SavedGame[]>("localStorage", "games", []);

/** `firstQueens` start a game that has not been played in this browser. */
export function useGame(problem: Problem, firstQueens: readonly Square[]): Game {
  const { n } = problem;
  const id = String(problem.regions);
  const indexOf = ({ row, column }: Square): number => row * n + column;

  function changed(position: string, changes: (readonly [Square, string])[]): string {
    const marks = [...position];
    for (const [square, mark] of changes) marks[indexOf(square)] = mark;
    return marks.join("");
  }

  const start = changed(
    EMPTY.repeat(n * n),
    firstQueens.map((square) => [square, QUEEN]),
  );
  const gameIn = (games: SavedGame[]): SavedGame =>
    games.find((game) => game.id === id) ?? { id, positions: [start], seconds: 0 };

  function update(change: (game: SavedGame) => Partial<SavedGame>): void {
    const game = gameIn(savedGames());
    const others = savedGames().filter((other) => other !== game);
    savedGames([{ ...game, ...change(game) }, ...others].slice(0, MAX_GAMES));
  }

  const { positions, seconds } = gameIn(useReactiveVar(savedGames));
  const position = positions.at(-1)!;
  const squaresWith = (wanted: string): Square[] =>
    [...position].flatMap((mark, at) =>
      mark === wanted ? { row: Math.floor(at / n), column: at % n } : [],
    );
  const queens = squaresWith(QUEEN);
  const isSolved = isWon(problem, queens);

  // The clock starts at the first move, and stands while the puzzle is out of sight.
  const isTimed = !isSolved && (positions.length > 1 || seconds > 0);
  useEffect(() => {
    if (!isTimed) return undefined;
    const tick = () => document.hidden || update(({ seconds }) => ({ seconds: seconds + 1 }));
    const timer = setInterval(tick, 1000);
    return () => clearInterval(timer);
  }, [id, isTimed]);

  return {
    position,
    queens,
    crosses: squaresWith(CROSS),
    seconds,
    isSolved,
    canUndo: positions.length > 1,
    markAt: (square) => position[indexOf(square)],
    play: (changes, merge = false) =>
      update(({ positions }) => ({
        positions: [
          ...(merge ? positions.slice(0, -1) : positions.slice(-MAX_UNDOS)),
          changed(positions.at(-1)!, changes),
        ],
      })),
    undo: () => update(({ positions }) => ({ positions: positions.slice(0, -1) })),
  };
}
