import { useMutation, useQuery } from "@apollo/client/react";
import { type ReactNode, type SubmitEvent, useEffect, useState } from "react";
import { problemToText } from "../../engine/queens/problem-text.js";
import {
  hasConstruction,
  isPlain,
  MAX_CONSTRAINED_N,
  MAX_ENUMERATED_N,
  MAX_PLAIN_N,
  parseProblem,
  type Problem,
  type ProblemInput,
} from "../../engine/queens/problem.js";
import { withCommas } from "../../engine/queens/wording.js";
import { SOLVE } from "../client/job.js";
import { Button } from "../controls/buttons.js";
import { Choice, SizeField } from "../controls/fields.js";
import { Notice } from "../controls/notices.js";
import { RulesChoice } from "../controls/rules-choice.js";
import { graphql } from "../generated/gql.js";
import type { Goal } from "../generated/graphql.js";
import { amend, currentAddress, navigate } from "../state/address.js";
import { GOALS } from "../wording.js";
import { filterCount, unfiltered } from "./filters.js";
import { whyNoBoards } from "./unlisted-board.js";

const LIMITS = graphql(`
  query Limits($goal: Goal!) {
    limits {
      maxN(goal: $goal)
    }
  }
`);

const KINDS = {
  all: "All",
  fundamental: "Fundamental",
  HALF_TURN: "Half turn",
  QUARTER_TURN: "Quarter turn",
};
type Kind = keyof typeof KINDS;

const ABOUT_KINDS: Record<Kind, string> = {
  all: "No two queens attack each other.",
  fundamental: "Without rotations or reflections.",
  HALF_TURN: "The same when upside down.",
  QUARTER_TURN: "The same from all four sides.",
};

function constraintsFor(kind: Kind): Pick<ProblemInput, "fundamental" | "symmetry"> {
  const isTurn = kind !== "all" && kind !== "fundamental";
  return { fundamental: kind === "fundamental", symmetry: isTurn ? kind : null };
}

const largestSize = (input: ProblemInput): number =>
  hasConstruction(input) ? MAX_PLAIN_N : MAX_CONSTRAINED_N;

export function SolveForm({ problem, goal }: { problem: Problem; goal: Goal }): ReactNode {
  const limits = useQuery(LIMITS, { variables: { goal }, fetchPolicy: "network-only" });
  const maxN = limits.data?.limits.maxN;
  const [solve, { data, error, loading, reset }] = useMutation(SOLVE);
  const text = problemToText(problem);
  useEffect(reset, [text, goal]);

  const { n } = problem;
  const kind: Kind = problem.symmetry ?? (problem.fundamental ? "fundamental" : "all");
  const emptyBoard = { ...unfiltered(problem), regions: null };

  // What a choice changed besides itself is said for as long as its problem is on show.
  const [sideEffect, setSideEffect] = useState({ text: "", note: "" });
  const note = sideEffect.text === text && sideEffect.note;

  function open(input: ProblemInput, { to = goal, note = "" } = {}): void {
    const next = parseProblem(input);
    const text = problemToText(next);
    const isCleared =
      filterCount(next) < filterCount(problem) || !next.regions !== !problem.regions;
    setSideEffect({ text, note: isCleared ? "The board was cleared. Back restores it." : note });
    const show = next.n === n && to === goal ? currentAddress().show : undefined;
    navigate({ problem: text, goal: to === "ALL" ? undefined : to, show });
  }

  /** Some choices have a smaller limit than the size on show. */
  function choose(changes: Partial<ProblemInput>): void {
    const input = { ...problem, ...changes };
    const max = largestSize(input);
    if (n <= max) return open(input);
    open({ ...input, n: max }, { note: `The size is now ${max}, the largest for this choice.` });
  }

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const before = currentAddress();
    const reply = await solve({ variables: { input: { problem, goal } } }).catch(() => undefined);
    const job = reply?.data?.solve.job;
    const isSame = ["view", "problem", "goal"].every(
      (key) => before[key] === currentAddress()[key],
    );
    if (job && isSame) amend({ problem: text, job: job.id, seed: undefined });
  }

  // The one statement of a limit. The server's own is in the API's words, so it is not shown.
  const refusal = data?.solve.userErrors.find(
    ({ code, field }) => code === "LIMIT_EXCEEDED" && field?.includes("problem"),
  );
  const isRefused = !!refusal;
  const hasSizeLimit = isPlain(problem) || goal === "ONE" || n > MAX_ENUMERATED_N;
  const isTooLarge = isRefused || (hasSizeLimit && n > (maxN ?? n));
  const instead =
    goal === "ALL" && n <= MAX_ENUMERATED_N
      ? "The arrows still browse this one, with no job."
      : `“${GOALS.ONE}” and “Random” take this size.`;

  return (
    <form className="card" onSubmit={(event) => void submit(event)}>
      <div className="row">
        <SizeField
          value={n}
          min={1}
          max={largestSize(emptyBoard)}
          onChange={(n) => open({ ...emptyBoard, n })}
        />
        <Choice
          label="Goal"
          options={GOALS}
          value={goal}
          onChange={(to) => open(problem, { to })}
        />
      </div>
      <div>
        <Choice
          label="Boards"
          options={KINDS}
          value={kind}
          onChange={(kind) => choose(constraintsFor(kind))}
        />
        <p className="quiet caption" role="status">
          {note ? <strong>{note}</strong> : ABOUT_KINDS[kind]}
        </p>
      </div>
      <RulesChoice value={problem.rules} onChange={(rules) => choose({ rules })} />
      <div className="submit">
        <Button type="submit" className="primary" disabled={loading}>
          {loading ? "Starting…" : "Solve"}
        </Button>
        <p className="quiet" role={isRefused ? "alert" : undefined}>
          {isRefused && <strong>This job is over the limit. </strong>}
          {maxN && (
            <>
              You may solve “{GOALS[goal]}” up to size {withCommas(maxN)}
              {hasSizeLimit ? "." : ", or a problem that is as quick."}{" "}
              {isTooLarge && !whyNoBoards(problem) && instead}
              {refusal?.reason === "NEEDS_ADMIN_TOKEN" && " The admin token allows this job."}
            </>
          )}
        </p>
      </div>
      {!isRefused && <Notice error={error} userErrors={data?.solve.userErrors} />}
    </form>
  );
}
