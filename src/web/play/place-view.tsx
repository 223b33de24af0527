import { type ReactNode, useState } from "react";
import type { Square } from "../../queens/board.js";
import { parseProblem, plainProblem, type ProblemInput } from "../../queens/problem.js";
import { problemToText } from "../../queens/problem-text.js";
import { amend, problemIn, useAddress } from "../address.js";
import { toggled, without } from "../board/squares.js";
import { Choice } from "../controls/choice.js";
import { NumberField } from "../controls/number-field.js";
import { Game } from "./game.js";

/** Beyond this, squares are too small to click. */
const MAX_N = 24;

export function PlaceView(): ReactNode {
  const given = problemIn(useAddress());
  const { n, queens, blocked } = given.n <= MAX_N ? given : plainProblem(MAX_N);
  const [tool, setTool] = useState<"queen" | "block">("queen");
  const show = (input: ProblemInput): void =>
    amend({ problem: problemToText(parseProblem(input)) });

  function pick(square: Square): void {
    const [forQueens, forBlocked] = tool === "queen" ? [toggled, without] : [without, toggled];
    show({ n, queens: forQueens(queens, square), blocked: forBlocked(blocked, square) });
  }

  return (
    <main className="split">
      <section>
        <h1>Place your own</h1>
        <p className="quiet">Click a square, or use the arrow keys and the space bar.</p>
        <div className="card row">
          <NumberField label="Size" value={n} min={1} max={MAX_N} onChange={(n) => show({ n })} />
          <Choice
            label="A click will"
            options={{ queen: "Place a queen", block: "Block a square" }}
            value={tool}
            onChange={setTool}
          />
        </div>
      </section>
      <Game
        problem={parseProblem({ n, blocked })}
        moves={queens}
        onPick={pick}
        onClear={() => show({ n })}
      />
    </main>
  );
}
