// A player's progress on a puzzle, kept in the browser under the puzzle's regions.

import { useReactiveVar } from "@apollo/client/react";
import { useEffect } from "react";
import type { Square } from "../../engine/queens/board.js";
import type { Problem } from "../../engine/queens/problem.js";
import { storedVar } from "../state/stored.js";
import { isWon } from "./play-board.js";

export const [EMPTY, CROSS, QUEEN] = [".", "x", "Q"];

interface SavedGame {
  id: string;
  /** Every position so far, for Undo. Each has a character for each square, in reading order. */
  positions: string[];
  seconds: number;
  /** The moment up to which the seconds are counted. Two windows then count each one once. */
  countedTo?: number;
  /** The times of the wins that were cleared away, for Undo to bring back. */
  wins?: number[];
}

export type Change = readonly [square: Square, mark: string];

export function setTo(mark: string, squares: readonly Square[] = []): Change[] {
  return squares.map((square) => [square, mark]);
}

export interface Game {
  id: string;
  position: string;
  queens: Square[];
  crosses: Square[];
  seconds: number;
  isSolved: boolean;
  canUndo: boolean;
  markAt: (square: Square) => string;
  /** With `merge`, this and the change before it are undone together. */
  play: (changes: Change[], merge?: boolean) => void;
  undo: () => void;
  /** After a win, it also starts a new clock. */
  clear: () => void;
}

const MAX_GAMES = 30;
const MAX_UNDOS = 200;
const TICK_MS = 250;
/** After a longer gap between ticks, the puzzle was out of sight. */
const MAX_GAP_MS = 3000;

/** The most recently played first. */
const savedGames = storedVar<SavedGame[]>("localStorage", "games", []);

/** `firstQueens` start a game that has not been played in this browser. */
export function useGame(problem: Problem, firstQueens: readonly Square[]): Game {
  const { n } = problem;
  const id = String(problem.regions);
  const indexOf = ({ row, column }: Square): number => row * n + column;

  function changed(position: string, changes: Change[]): string {
    const marks = [...position];
    for (const [square, mark] of changes) marks[indexOf(square)] = mark;
    return marks.join("");
  }

  const blank = EMPTY.repeat(n * n);
  const start = changed(blank, setTo(QUEEN, firstQueens));
  const gameIn = (games: SavedGame[]): SavedGame =>
    games.find((game) => game.id === id) ?? { id, positions: [start], seconds: 0 };

  function update(change: (game: SavedGame) => Partial<SavedGame>): void {
    const game = gameIn(savedGames());
    const others = savedGames().filter((other) => other !== game);
    savedGames([{ ...game, ...change(game) }, ...others].slice(0, MAX_GAMES));
  }

  const { positions, seconds } = gameIn(useReactiveVar(savedGames));
  const position = positions.at(-1)!;
  const squaresWith = (wanted: string, marks = position): Square[] =>
    [...marks].flatMap((mark, at) =>
      mark === wanted ? { row: Math.floor(at / n), column: at % n } : [],
    );
  const queens = squaresWith(QUEEN);
  const isSolved = isWon(problem, queens);

  function tick(): void {
    const { seconds, countedTo = 0 } = gameIn(savedGames());
    const gap = Date.now() - countedTo;
    if (gap < 0 || gap > MAX_GAP_MS) update(() => ({ countedTo: Date.now() }));
    else if (gap >= 1000) update(() => ({ seconds: seconds + 1, countedTo: countedTo + 1000 }));
  }

  // The clock starts at the first move, and stands while the puzzle is out of sight.
  const isTimed = !isSolved && (seconds > 0 || (positions.length > 1 && position !== blank));
  useEffect(() => {
    if (!isTimed) return undefined;
    const timer = setInterval(() => document.hidden || tick(), TICK_MS);
    return () => clearInterval(timer);
  }, [id, isTimed]);

  const play: Game["play"] = (changes, merge = false) =>
    update(({ positions }) => ({
      positions: [
        ...(merge ? positions.slice(0, -1) : positions.slice(-MAX_UNDOS)),
        changed(positions.at(-1)!, changes),
      ],
    }));

  function clear(): void {
    play(setTo(EMPTY, [...queens, ...squaresWith(CROSS)]));
    if (isSolved)
      update(({ wins = [] }) => ({ wins: [...wins, seconds], seconds: 0, countedTo: 0 }));
  }

  function undo(): void {
    update(({ positions, seconds, wins = [] }) => ({
      positions: positions.slice(0, -1),
      ...(isWon(problem, squaresWith(QUEEN, positions.at(-2))) && {
        seconds: wins.at(-1) ?? seconds,
        wins: wins.slice(0, -1),
      }),
    }));
  }

  return {
    id,
    position,
    queens,
    crosses: squaresWith(CROSS),
    seconds,
    isSolved,
    canUndo: positions.length > 1,
    markAt: (square) => position[indexOf(square)],
    play,
    undo,
    clear,
  };
}
