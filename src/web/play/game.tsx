import { useQuery } from "@apollo/client/react";
import { type ReactNode, useState } from "react";
import type { Square } from "../../queens/board.js";
import { problemToText } from "../../queens/problem-text.js";
import type { Problem } from "../../queens/problem.js";
import { counted } from "../../queens/wording.js";
import { PlayBoard } from "../board/play-board.js";
import { Link } from "../controls/link.js";
import { Notice } from "../controls/notice.js";
import { PlaygroundLink } from "../controls/playground-link.js";
import { graphql } from "../generated/gql.js";
import type { AnalyzeQuery } from "../generated/graphql.js";

const ANALYZE = graphql(`
  query Analyze($problem: ProblemInput!, $moves: [SquareInput!]!) {
    analyze(problem: $problem, moves: $moves) {
      outcome
      completions
      conflicts {
        kind
      }
      hint {
        action
        reason
        square {
          row
          column
        }
      }
    }
  }
`);

interface Props {
  problem: Problem;
  moves: readonly Square[];
  onPick: (square: Square) => void;
  onClear: () => void;
}

/** A board to play on, and what the server makes of the position. */
export function Game({ problem, moves, onPick, onClear }: Props): ReactNode {
  const variables = { problem, moves };
  const { data, error } = useQuery(ANALYZE, { variables });
  const analysis = data?.analyze;
  const position = problemToText({ ...problem, queens: moves });
  const [hintedPosition, setHintedPosition] = useState<string>();
  const wantsHint = hintedPosition === position;
  const hint = wantsHint ? analysis?.hint : undefined;
  return (
    <>
      <section className="stage">
        <PlayBoard key={problem.n} {...{ problem, moves, onPick }} hinted={hint?.square} />
      </section>
      <section>
        <div className="card">
          <div role="status">
            <p className="figure">
              {analysis ? verdict(analysis, problem, moves) : !error && "Thinking…"}
            </p>
            <p className="quiet">
              {moves.length} of {counted(problem.n, "queen")} placed. Dots mark attacked squares.
            </p>
            {hint && (
              <p className="hint">
                {hint.action === "PLACE" ? "Place a queen on" : "Take the queen from"} row{" "}
                {hint.square.row}, column {hint.square.column}. {hint.reason}
              </p>
            )}
            {wantsHint && hint === null && <p className="hint">No move can help here.</p>}
          </div>
          <div className="row">
            <button className="primary" onClick={() => setHintedPosition(position)}>
              Hint
            </button>
            <button onClick={onClear}>Clear</button>
            {!problem.regions && <Link to={{ problem: position }}>Browse the completions</Link>}
          </div>
          <Notice error={error} />
        </div>
        <PlaygroundLink query={ANALYZE} variables={variables} />
      </section>
    </>
  );
}

function verdict(
  analysis: NonNullable<AnalyzeQuery["analyze"]>,
  problem: Problem,
  moves: readonly Square[],
): string {
  const { conflicts, outcome, completions } = analysis;
  if (conflicts.length > 0) return counted(conflicts.length, "conflict");
  if (moves.length === problem.n) return "Solved!";
  // A puzzle has one solution, so its completions would tell whether each move is right.
  if (problem.regions) return `${problem.n - moves.length} to go`;
  if (outcome === "UNSOLVABLE") return "A dead end";
  if (completions !== null) return counted(completions, "completion");
  return outcome === "SOLVABLE" ? "It can be completed" : "Too hard to tell";
}
