// The three sets that the usual answer to LeetCode 51 keeps, to test a square without a scan.

import type { ReactNode } from "react";
import { queensOf, type Square } from "../../engine/queens/board.js";
import type { Problem } from "../../engine/queens/problem.js";
import { type Attack, RULE_SETS } from "../../engine/queens/rule-sets.js";
import type { Step } from "./trace.js";

/** A square's key is its column, or its row with the column taken away or added. */
const SIGNS = { column: 0, "row − column": -1, "row + column": 1 };

const LEAPS: Record<Attack, string> = {
  DIAGONAL: "touches it",
  KNIGHT_MOVE: "is a knight’s move away",
};

/** A key is marked when the square in hand has it: just added, or the reason to skip the square. */
export function Sets({ problem, step }: { problem: Problem; step: Step | undefined }): ReactNode {
  const { n, rules } = problem;
  const { diagonals, leaps } = RULE_SETS[rules];
  const wraps = diagonals === "wrapped";
  const queens = queensOf(step?.columns ?? []);
  const square = step?.square;
  const sets = Object.entries(SIGNS).filter(([, sign]) => sign === 0 || diagonals !== "none");

  function keyOf({ row, column }: Square, sign: number): number {
    const key = sign === 0 ? column : row + sign * column;
    return wraps ? (key + n) % n : key;
  }
  function sumOf(square: Square, sign: number): string {
    const sum = `${square.row}${sign < 0 ? "−" : "+"}${square.column}${wraps ? "≡" : "="}`;
    return `${sign === 0 ? "" : sum}${keyOf(square, sign)}`;
  }

  return (
    <table className="sets">
      <caption>
        A square is safe if no set has its number{wraps && `, mod ${n}`}
        {leaps.map(({ kind }) => `, and no queen ${LEAPS[kind]}`)}.
      </caption>
      <tbody>
        {sets.map(([name, sign]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td className="own">{square && sumOf(square, sign)}</td>
            <td>
              {"{"}
              {queens
                .map((queen) => keyOf(queen, sign))
                .map((key, index) => (
                  <span key={key}>
                    {index > 0 && ", "}
                    {square && keyOf(square, sign) === key ? (
                      <mark className={step.kind}>{key}</mark>
                    ) : (
                      key
                    )}
                  </span>
                ))}
              {"}"}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
