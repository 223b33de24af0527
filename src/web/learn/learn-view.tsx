import { useReactiveVar } from "@apollo/client/react";
import type { ReactNode } from "react";
import { queensOf, type Square } from "../../engine/queens/board.js";
import { parseProblem } from "../../engine/queens/problem.js";
import type { Rules } from "../../engine/queens/rule-sets.js";
import type { Conflict } from "../../engine/queens/rules.js";
import { counted, withCommas } from "../../engine/queens/wording.js";
import { Attacks, isWrapped } from "../board/attacks.js";
import { Frame, Message, Piece, Queens } from "../board/chessboard.js";
import { Cross, Queen } from "../board/pieces.js";
import { Button, PlaygroundLink } from "../controls/buttons.js";
import { Choice, SizeField } from "../controls/fields.js";
import { Notice } from "../controls/notices.js";
import { RulesChoice } from "../controls/rules-choice.js";
import { navigate } from "../state/address.js";
import { oneOf, UnusedParam, useParams, wholeNumber } from "../state/params.js";
import { storedVar } from "../state/stored.js";
import { RULES } from "../wording.js";
import { Sets } from "./sets.js";
import { MAX_STEPS, type Step, TRACE, usePlayer } from "./trace.js";

const MAX_N = 12;
const SPEEDS = { "1": "1", "4": "4", "25": "25", "1000": "1,000" };
const chosenSpeed = storedVar<keyof typeof SPEEDS>("sessionStorage", "speed", "4");
const AT_SOLUTION = { pause: "Pause", run: "Go on" };
const chosenAtSolution = storedVar<keyof typeof AT_SOLUTION>(
  "sessionStorage",
  "at-solution",
  "pause",
);

/** Each line, with the kind of step that it takes. */
const PSEUDOCODE: [string, (Step["kind"] | "START")?][] = [
  ["solve(row):", "START"],
  ["  if row = n: record the board; return", "SOLUTION"],
  ["  for each column:"],
  ["    if the square is attacked: skip it", "REJECT"],
  ["    place a queen; solve(row + 1)", "PLACE"],
  ["    take the queen back", "BACKTRACK"],
];

export function LearnView(): ReactNode {
  const [{ n = 4, rules = "CLASSIC", step: wanted = 0 }, banners] = useParams({
    n: wholeNumber(1, MAX_N),
    rules: oneOf(RULES),
    step: wholeNumber(0, MAX_STEPS),
  });
  const problem = parseProblem({ n, rules });
  const speed = useReactiveVar(chosenSpeed);
  const atSolution = useReactiveVar(chosenAtSolution);
  const player = usePlayer(problem, wanted, Number(speed), atSolution === "pause");
  const { steps, taken, isAtEnd, mode, setMode, goTo } = player;
  const step = steps[taken - 1] as Step | undefined;

  const tally = { PLACE: 0, REJECT: 0, BACKTRACK: 0, SOLUTION: 0 };
  for (let index = 0; index < taken; index++) tally[steps[index].kind]++;
  const figures = {
    Tries: tally.PLACE + tally.REJECT,
    Placed: tally.PLACE,
    Backtracks: tally.BACKTRACK,
    Solutions: tally.SOLUTION,
  };
  const ending =
    taken === MAX_STEPS
      ? `This view stops after ${withCommas(MAX_STEPS)} steps. The search would go on.`
      : `Every square has been tried. The search is over, with ${counted(tally.SOLUTION, "solution")}.`;

  function restart(n: number, rules: Rules): void {
    setMode("paused");
    navigate({ view: "learn", n: String(n), rules: rules === "CLASSIC" ? undefined : rules });
  }

  return (
    <main className="split learn">
      <h1>Watch the search</h1>
      <section className="stage">
        <Frame n={n} className={step?.kind === "SOLUTION" ? "won" : ""}>
          {step && <StepPieces n={n} step={step} />}
          {player.isLoading && !player.error && <Message isWait>Loading…</Message>}
        </Frame>
      </section>
      <section>
        <div className="card">
          <div className="toolbar">
            <Button aria-label="Step back" disabled={taken === 0} onClick={() => goTo(taken - 1)}>
              Back
            </Button>
            <Button disabled={isAtEnd} onClick={() => goTo(wanted + 1)}>
              Step
            </Button>
            <Button
              className="primary"
              disabled={isAtEnd}
              onClick={() => setMode(mode === "running" ? "paused" : "running")}
            >
              {mode === "running" ? "Pause" : "Run"}
            </Button>
            <Button className="wide" disabled={isAtEnd} onClick={() => setMode("skipping")}>
              Next solution
            </Button>
          </div>
          <p className="narration" role="status" aria-live={mode === "running" ? "off" : "polite"}>
            {isAtEnd ? ending : narration(step)}
          </p>
          <ol className="pseudocode" aria-label="Pseudocode">
            {PSEUDOCODE.map(([line, kind]) => (
              <li key={line} aria-current={!isAtEnd && kind === (step?.kind ?? "START") && "step"}>
                {line}
              </li>
            ))}
          </ol>
          <Sets problem={problem} step={step} />
          <dl className="tally">
            {Object.entries(figures).map(([name, count]) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd aria-label={name}>{withCommas(count)}</dd>
              </div>
            ))}
          </dl>
        </div>
        <div className="card row fields">
          <SizeField value={n} min={1} max={MAX_N} onChange={(n) => restart(n, rules)} />
          <Choice label="Steps a second" options={SPEEDS} value={speed} onChange={chosenSpeed} />
          <Choice
            label="At a solution"
            options={AT_SOLUTION}
            value={atSolution}
            onChange={chosenAtSolution}
          />
          <RulesChoice value={rules} onChange={(rules) => restart(n, rules)} />
        </div>
        <Notice error={player.error} onRetry={player.retry} />
        <div className="row spread">
          <Button disabled={wanted === 0} onClick={() => restart(n, rules)}>
            Restart
          </Button>
          <PlaygroundLink query={TRACE} variables={{ problem }} />
        </div>
      </section>
      {banners}
      {isAtEnd && wanted > taken && (
        <UnusedParam name="step">The search ends at step {withCommas(taken)}.</UnusedParam>
      )}
    </main>
  );
}

/** The queens, the square in hand, and a cross on each square that its row has finished with. */
function StepPieces({ n, step }: { n: number; step: Step }): ReactNode {
  const { kind, square, columns, conflict } = step;
  const reached = square ? [...columns.slice(0, square.row), square.column] : [];
  const tried = reached.flatMap((length, row) =>
    Array.from({ length }, (_, column) => ({ row, column })),
  );
  return (
    <>
      {tried.map((square) => (
        <Piece key={square.row * n + square.column} square={square}>
          <Cross />
        </Piece>
      ))}
      {square && (
        <Piece
          square={square}
          className={kind === "REJECT" ? "empty conflict" : "empty highlighted"}
        >
          {kind !== "PLACE" && <Queen />}
        </Piece>
      )}
      <Queens n={n} queens={queensOf(columns)} />
      {conflict && <Attacks n={n} attacks={[conflict]} />}
    </>
  );
}

function narration(step: Step | undefined): string {
  if (!step) return "The search fills the rows from the top, and tries each row from the left.";
  const { kind, square, conflict } = step;
  if (!square) return "Every row has a queen, so this is a solution. The search goes on from here.";
  const name = ({ row, column }: Square): string => `row ${row}, column ${column}`;
  if (conflict) {
    return `The queen in row ${conflict.squares[0].row} attacks ${name(square)} ${wayOf(conflict)}.`;
  }
  if (kind === "PLACE") return `No queen attacks ${name(square)}, so place one there.`;
  return `Nothing is left to try below it, so take back the queen on ${name(square)}.`;
}

function wayOf(conflict: Conflict): string {
  if (conflict.kind === "COLUMN") return "along its column";
  if (conflict.kind === "KNIGHT_MOVE") return "by a knight’s move";
  return isWrapped(conflict) ? "along a diagonal that wraps around" : "along a diagonal";
}
