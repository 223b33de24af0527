import type { ReactNode } from "react";
import { problemToText } from "../../queens/problem-text.js";
import { describeProblem } from "../../queens/problem.js";
import { problemIn, useAddress } from "../address.js";
import { Boards } from "./boards.js";
import { SolveForm } from "./solve-form.js";

export function SolveView(): ReactNode {
  const address = useAddress();
  const problem = problemIn(address);
  const goal = address.goal === "COUNT" || address.goal === "ONE" ? address.goal : "ALL";
  return (
    <main className="split">
      <section>
        <h1>{describeProblem(problem)}</h1>
        <p className="quiet">One queen in each row, and no two that attack each other.</p>
        <SolveForm problem={problem} goal={goal} />
      </section>
      <Boards key={goal + problemToText(problem)} problem={problem} goal={goal} />
    </main>
  );
}
