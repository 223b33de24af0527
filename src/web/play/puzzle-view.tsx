import { useQuery } from "@apollo/client/react";
import { type ReactNode, useState, useSyncExternalStore } from "react";
import { parseProblem, plainProblem } from "../../engine/queens/problem.js";
import { Frame, Message } from "../board/chessboard.js";
import { Button, PlaygroundLink } from "../controls/buttons.js";
import { Choice, SizeField } from "../controls/fields.js";
import { Notice } from "../controls/notices.js";
import { graphql } from "../generated/gql.js";
import { type Address, amend, navigate, useAddress } from "../state/address.js";
import { oneOf, problemUpTo, useParams, wholeNumber } from "../state/params.js";
import { PuzzleGame } from "./puzzle-game.js";

const PUZZLE = graphql(`
  query Puzzle($n: Int!, $seed: String!, $difficulty: Difficulty, $version: Int!) {
    puzzle(n: $n, kind: REGIONS, seed: $seed, difficulty: $difficulty, version: $version) {
      problem {
        n
        regions
        rules
      }
    }
  }
`);

const [MIN_N, DEFAULT_N, MAX_N] = [5, 8, 12];
const DIFFICULTIES = { EASY: "Easy", MEDIUM: "Medium", HARD: "Hard" };
/** Pinned, so that an address gives the same puzzle after the server is upgraded. */
const VERSION = 2;
const LONG_DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });

/** The date where the player is, such as 2026-01-31. */
function localDate(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** A timer set for midnight would be late after the device has slept. */
function everySecond(look: () => void): () => void {
  const timer = setInterval(look, 1000);
  return () => clearInterval(timer);
}

/** `Date` alone would read 2026-02-31 as a day in March. */
function dateIn(seed: string): Date | undefined {
  const date = new Date(seed);
  return date.toJSON()?.slice(0, 10) === seed ? date : undefined;
}

export function PuzzleView(): ReactNode {
  const size = Number(useAddress().n) || DEFAULT_N;
  const [params, banners] = useParams({
    n: wholeNumber(MIN_N, MAX_N),
    seed: String,
    difficulty: oneOf(DIFFICULTIES),
    moves: (text) => problemUpTo(MAX_N)(`${size};q=${text}`).queens,
  });
  const today = useSyncExternalStore(everySecond, localDate);
  // Midnight offers the new puzzle, and does not take the old one away.
  const [openedOn, setOpenedOn] = useState(today);
  const { n = DEFAULT_N, seed = openedOn, difficulty = "EASY", moves = [] } = params;
  const variables = { n, seed, difficulty, version: VERSION };
  const { data, error, refetch } = useQuery(PUZZLE, { variables });
  const puzzle = data?.puzzle;

  const open = (changes: Address): void =>
    navigate({
      view: "puzzle",
      n: String(n),
      seed: params.seed,
      difficulty,
      ...changes,
    });
  function openAnother(seed: string | undefined): void {
    setOpenedOn(today);
    open({ seed });
    // On a phone, the board is far above these buttons.
    scrollTo(0, 0);
  }
  const date = dateIn(seed);

  const placeholder = (
    <Frame n={n} origin={1}>
      <Message isWait={!error}>
        {error ? "No puzzle." : "Making a puzzle…"}
        <Notice error={error} onRetry={() => refetch().catch(() => {})} />
      </Message>
    </Frame>
  );

  return (
    <main className="split play">
      <h1>
        {seed === today ? "Today’s puzzle" : date ? "Daily puzzle" : "Region puzzle"}{" "}
        {date && <time dateTime={seed}>{LONG_DATE.format(date)}</time>}
      </h1>
      <PuzzleGame
        problem={puzzle ? parseProblem(puzzle.problem) : plainProblem(n)}
        firstQueens={puzzle ? moves : []}
        placeholder={puzzle ? undefined : placeholder}
        // From the first move on, a reload after midnight keeps the puzzle too.
        onMove={() => params.seed ?? amend({ seed, difficulty })}
      />
      <section>
        <div className="card">
          <div className="row">
            <SizeField value={n} min={MIN_N} max={MAX_N} onChange={(n) => open({ n: String(n) })} />
            <Choice
              label="Difficulty"
              options={DIFFICULTIES}
              value={difficulty}
              onChange={(difficulty) => open({ difficulty })}
            />
          </div>
          <div className="toolbar">
            <Button once onClick={() => openAnother(Math.random().toString(36).slice(2, 8))}>
              New puzzle
            </Button>
            <Button disabled={seed === today} onClick={() => openAnother(undefined)}>
              Today’s puzzle
            </Button>
          </div>
          {seed === openedOn && seed !== today && (
            <p className="hint" role="status">
              It is a new day, with a new puzzle. Press “Today’s puzzle” to play it.
            </p>
          )}
        </div>
        <PlaygroundLink query={PUZZLE} variables={variables} />
      </section>
      {banners}
    </main>
  );
}
