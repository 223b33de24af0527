// The three sets that the usual answer to LeetCode 51 keeps, to test a square without a scan.

import type { ReactNode } from "react";
import { queensOf, type Square } from "../../engine/queens/board.js";
import type { Step } from "./trace.js";

interface Key {
  name: string;
  of: (square: Square) => number;
  /** How a square's key is worked out. */
  sum?: (square: Square) => string;
}

const KEYS: Key[] = [
  { name: "column", of: ({ column }) => column },
  {
    name: "row − column",
    of: ({ row, column }) => row - column,
    sum: ({ row, column }) => `${row}−${column}=`,
  },
  {
    name: "row + column",
    of: ({ row, column }) => row + column,
    sum: ({ row, column }) => `${row}+${column}=`,
  },
];

/** A key is marked when the square in hand has it: just added, or the reason to skip the square. */
export function Sets({ step }: { step: Step | undefined }): ReactNode {
  const queens = queensOf(step?.columns ?? []);
  const square = step?.square;
  return (
    <table className="sets">
      <caption>A square is safe if no set has its number.</caption>
      <tbody>
        {KEYS.map(({ name, of, sum }) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td className="own">{square && `${sum?.(square) ?? ""}${of(square)}`}</td>
            <td>
              {"{"}
              {queens.map(of).map((key, index) => (
                <span key={key}>
                  {index > 0 && ", "}
                  {square && of(square) === key ? <mark className={step.kind}>{key}</mark> : key}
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
