// The three sets that the usual answer to LeetCode 51 keeps, to test a square without a scan.

import type { ReactNode } from "react";
import { queensOf, type Square } from "../../engine/queens/board.js";
import type { Step } from "./trace.js";

const KEYS: Record<string, (square: Square) => number> = {
  column: ({ column }) => column,
  "row − column": ({ row, column }) => row - column,
  "row + column": ({ row, column }) => row + column,
};

/** A key is marked when the square in hand has it: just added, or the reason to skip the square. */
export function Sets({ step }: { step: Step | undefined }): ReactNode {
  const queens = queensOf(step?.columns ?? []);
  return (
    <table className="sets" aria-label="Columns and diagonals in use">
      <tbody>
        {Object.entries(KEYS).map(([name, keyOf]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>
              {"{"}
              {queens.map(keyOf).map((key, index) => (
                <span key={key}>
                  {index > 0 && ", "}
                  {step?.square && keyOf(step.square) === key ? (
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
