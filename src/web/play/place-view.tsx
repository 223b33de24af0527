import { skipToken, useQuery, useReactiveVar } from "@apollo/client/react";
import { type ReactNode, useState } from "react";
import type { Square } from "../../engine/queens/board.js";
import { problemToText } from "../../engine/queens/problem-text.js";
import {
  parseProblem,
  plainProblem,
  type Problem,
  type ProblemInput,
} from "../../engine/queens/problem.js";
import { conflictsAmong } from "../../engine/queens/rules.js";
import { counted, listed } from "../../engine/queens/wording.js";
import { includes } from "../board/grid.js";
import { Button, Link, PlaygroundLink } from "../controls/buttons.js";
import { Choice, SizeField } from "../controls/fields.js";
import { Notice } from "../controls/notices.js";
import { RulesChoice } from "../controls/rules-choice.js";
import { graphql } from "../generated/gql.js";
import type { AnalyzeQuery } from "../generated/graphql.js";
import { amend, navigate } from "../state/address.js";
import { problemUpTo, useParams } from "../state/params.js";
import { storedVar } from "../state/stored.js";
import { Advice, type Hint } from "./hint.js";
import { useHistory } from "./place-history.js";
import { chessName, isWon, PlayBoard } from "./play-board.js";

const ANALYZE = graphql(`
  query Analyze($problem: ProblemInput!, $moves: [SquareInput!]!) {
    analyze(problem: $problem, moves: $moves) {
      outcome
      completions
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

type Analysis = AnalyzeQuery["analyze"] | undefined;

/** Beyond this, squares are too small to click. */
const MAX_N = 24;
const TOOLS = { queens: "Place a queen", blocked: "Block a square" };

const chosenTool = storedVar<keyof typeof TOOLS>("sessionStorage", "place-tool", "queens");

function playableProblem(text: string): Problem {
  const problem = problemUpTo(MAX_N)(text);
  if (problem.fundamental || problem.symmetry) throw new Error("Symmetry is for the Solve view.");
  return problem;
}

export function PlaceView(): ReactNode {
  const [{ problem = plainProblem(8) }, banners] = useParams({ problem: playableProblem });
  const { n, queens, blocked } = problem;
  const position = problemToText(problem);
  const { record, undo, redo } = useHistory(position, (problem) => amend({ problem }));
  const tool = useReactiveVar(chosenTool);

  const variables = { problem: { ...problem, queens: [] }, moves: queens };
  const { data, error, refetch } = useQuery(ANALYZE, { variables });
  // With no queen to take back, the fault may be the board's own.
  const isStuck = data?.analyze?.outcome === "UNSOLVABLE" && !data.analyze.hint;
  const empty = useQuery(ANALYZE, isStuck ? { variables: { ...variables, moves: [] } } : skipToken);
  const isHopeless = isStuck && empty.data?.analyze?.outcome === "UNSOLVABLE";
  const analysis = isStuck && empty.loading ? undefined : data?.analyze;
  const [hintedPosition, setHintedPosition] = useState<string>();
  const hint = hintedPosition === position && !error ? hintIn(n, analysis) : undefined;
  const retry = (): unknown => refetch().catch(() => {});
  const [dropped, setDropped] = useState<{ position: string; names: string[] }>();
  if (dropped && dropped.position !== position) setDropped(undefined);

  function change(input: ProblemInput, go = navigate): string {
    const text = problemToText(parseProblem(input));
    if (text !== position) record(text);
    go({ view: "place", problem: text });
    return text;
  }

  function pick(square: Square): void {
    const others = (squares: readonly Square[]) => squares.filter((s) => !includes([square], s));
    const next = { ...problem, queens: others(queens), blocked: others(blocked) };
    if (!includes(problem[tool], square)) next[tool].push(square);
    change(next, amend);
  }

  function resize(n: number): void {
    const fits = ({ row, column }: Square): boolean => row < n && column < n;
    const kept = { queens: queens.filter(fits), blocked: blocked.filter(fits) };
    const lost = (count: number, noun: string): string[] =>
      count > 0 ? [counted(count, noun)] : [];
    const names = [
      ...lost(queens.length - kept.queens.length, "queen"),
      ...lost(blocked.length - kept.blocked.length, "blocked square"),
      ...(problem.regions ? ["the regions"] : []),
    ];
    const position = change({ n, rules: problem.rules, ...kept });
    if (names.length > 0) setDropped({ position, names });
  }

  function askForHint(): void {
    setHintedPosition(position);
    if (error) retry();
  }

  const buttons = (
    <>
      <Button className="primary" disabled={isWon(problem, queens)} onClick={askForHint}>
        Hint
      </Button>
      <Button disabled={!undo} onClick={undo}>
        Undo
      </Button>
      <Button disabled={!redo} onClick={redo}>
        Redo
      </Button>
      <Button
        disabled={queens.length + blocked.length === 0}
        onClick={() => change({ ...problem, queens: [], blocked: [] })}
      >
        Clear
      </Button>
    </>
  );

  return (
    <main className="split play">
      <h1>Place your own</h1>
      <section className="stage">
        <PlayBoard {...{ problem, queens, hint }} onPick={pick} once win="Solved!" isChess />
      </section>
      <section>
        <div className="card">
          <p className="score" role="status">
            <strong className="figure">
              {isHopeless ? noSolution(problem) : summary(problem, analysis, !!error)}
            </strong>
            <span className="quiet">
              {queens.length} of {n}
            </span>
          </p>
          <Advice hint={hint} buttons={buttons}>
            {error ? (
              <Notice error={error} onRetry={retry} />
            ) : (
              "Pick a square, or use the arrow keys and the space bar. Dots mark the squares that a queen attacks."
            )}
          </Advice>
        </div>
        <div className="card row">
          <SizeField value={n} min={1} max={MAX_N} onChange={resize} />
          <Choice label="Picking will" options={TOOLS} value={tool} onChange={chosenTool} />
          {dropped && (
            <p className="hint" role="status">
              Size {n} has no place for {listed(dropped.names)}. Undo goes back.
            </p>
          )}
          <RulesChoice value={problem.rules} onChange={(rules) => change({ ...problem, rules })} />
        </div>
        <div className="row spread">
          <Link to={{ problem: position }}>Browse the completions</Link>
          <PlaygroundLink query={ANALYZE} variables={variables} />
        </div>
      </section>
      {banners}
    </main>
  );
}

function noSolution({ blocked, regions }: Problem): string {
  return `This ${blocked.length > 0 || regions ? "board" : "size"} has no solution`;
}

function summary(problem: Problem, analysis: Analysis, hasFailed: boolean): string {
  const conflicts = [...conflictsAmong(problem, problem.queens)].length;
  if (conflicts > 0) return counted(conflicts, "conflict");
  if (isWon(problem, problem.queens)) return "Solved!";
  if (!analysis) return hasFailed ? "No answer" : "Thinking…";
  if (analysis.outcome === "UNSOLVABLE") return "A dead end";
  if (analysis.completions !== null) return counted(analysis.completions, "completion");
  return analysis.outcome === "SOLVABLE" ? "Can be completed" : "Too hard to tell";
}

function hintIn(n: number, analysis: Analysis): Hint {
  if (!analysis) return { text: "Thinking…" };
  if (!analysis.hint) return { text: "No move can help here." };
  const { action, square, reason } = analysis.hint;
  const where = `${chessName(n, square)} (row ${square.row}, column ${square.column}). ${reason}`;
  return action === "PLACE"
    ? { text: `Place a queen on ${where}`, place: [square] }
    : { text: `Take the queen from ${where}`, remove: [square] };
}
