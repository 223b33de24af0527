import { useMutation, useQuery } from "@apollo/client/react";
import type { ReactNode, SubmitEvent } from "react";
import { problemToText } from "../../queens/problem-text.js";
import { isUnconstrained, MAX_PLAIN_N, parseProblem, type Problem } from "../../queens/problem.js";
import { withCommas } from "../../queens/wording.js";
import { type Address, amend } from "../address.js";
import { SOLVE } from "../client/job.js";
import { Choice } from "../controls/choice.js";
import { Notice } from "../controls/notice.js";
import { NumberField } from "../controls/number-field.js";
import { graphql } from "../generated/gql.js";
import type { Goal } from "../generated/graphql.js";
import { GOALS } from "../wording.js";

const LIMITS = graphql(`
  query Limits($goal: Goal!) {
    limits {
      maxN(goal: $goal)
    }
  }
`);

export function SolveForm({ problem, goal }: { problem: Problem; goal: Goal }): ReactNode {
  const maxN = useQuery(LIMITS, { variables: { goal } }).data?.limits.maxN;
  const [solve, { data, error, loading, reset }] = useMutation(SOLVE, { errorPolicy: "all" });

  function change(changes: Address): void {
    reset();
    amend({ job: undefined, board: undefined, show: undefined, ...changes });
  }
  const changeProblem = (n: number, fundamental: boolean): void =>
    change({ problem: problemToText(parseProblem({ n, fundamental })) });

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const view = location.search;
    const job = (await solve({ variables: { input: { problem, goal } } })).data?.solve.job;
    if (job && location.search === view) amend({ job: job.id });
  }

  return (
    <form className="card" onSubmit={(event) => void submit(event)}>
      <div className="row">
        <NumberField
          label="Size"
          value={problem.n}
          min={1}
          max={MAX_PLAIN_N}
          onChange={(n) => changeProblem(n, problem.fundamental)}
        />
        <Choice label="Goal" options={GOALS} value={goal} onChange={(goal) => change({ goal })} />
      </div>
      {isUnconstrained(problem) && (
        <label className="tick">
          <input
            type="checkbox"
            checked={problem.fundamental}
            onChange={({ target }) => changeProblem(problem.n, target.checked)}
          />
          Fundamental only <span className="quiet">no rotations or reflections</span>
        </label>
      )}
      <div className="row">
        <button className="primary">{loading ? "Starting…" : "Solve"}</button>
        {maxN && <span className="quiet">You may solve sizes up to {withCommas(maxN)}.</span>}
      </div>
      <Notice error={error} userErrors={data?.solve.userErrors} />
    </form>
  );
}
