import { useQuery } from "@apollo/client/react";
import type { ReactNode } from "react";
import type { Square } from "../../queens/board.js";
import { parseProblem, plainProblem } from "../../queens/problem.js";
import { problemFromText } from "../../queens/problem-text.js";
import { amend, navigate, useAddress, wholeNumberIn } from "../address.js";
import { Chessboard } from "../board/chessboard.js";
import { toggled } from "../board/squares.js";
import { Notice } from "../controls/notice.js";
import { NumberField } from "../controls/number-field.js";
import { graphql } from "../generated/gql.js";
import { Game } from "./game.js";

const PUZZLE = graphql(`
  query Puzzle($n: Int!, $seed: String!) {
    puzzle(n: $n, kind: REGIONS, seed: $seed) {
      problem {
        n
        regions
        rules
      }
    }
  }
`);

const [MIN_N, MAX_N] = [5, 12];
const TODAY = new Date().toISOString().slice(0, 10);

export function PuzzleView(): ReactNode {
  const address = useAddress();
  const n = Math.min(wholeNumberIn(address.n, 8), MAX_N);
  const seed = address.seed ?? TODAY;
  const { data, error } = useQuery(PUZZLE, { variables: { n, seed } });
  const moves = problemFromText(`${n};q=${address.moves}`)?.queens ?? [];

  function play(queens: Square[]): void {
    const squares = parseProblem({ n, queens }).queens.map(({ row, column }) => `${row}.${column}`);
    amend({ seed, moves: squares.join() });
  }
  const startAnother = (): void =>
    navigate({ view: "puzzle", n: address.n, seed: Math.random().toString(36).slice(2, 8) });

  return (
    <main className="split">
      <section>
        <h1>{seed === TODAY ? "Today’s puzzle" : "Region puzzle"}</h1>
        <p className="quiet">
          Put one queen in each row, column and region. No two may touch, even at a corner. There is
          exactly one way.
        </p>
        <div className="card row fields">
          <NumberField
            label="Size"
            value={n}
            min={MIN_N}
            max={MAX_N}
            onChange={(n) => amend({ n: String(n), moves: undefined })}
          />
          <button onClick={startAnother}>New puzzle</button>
        </div>
        <Notice error={error} />
      </section>
      {data?.puzzle ? (
        <Game
          problem={parseProblem(data.puzzle.problem)}
          moves={moves}
          onPick={(square) => play(toggled(moves, square))}
          onClear={() => play([])}
        />
      ) : (
        <section className="stage">
          <Chessboard
            problem={plainProblem(n)}
            message={error ? "No puzzle." : "Making a puzzle…"}
          />
        </section>
      )}
    </main>
  );
}
