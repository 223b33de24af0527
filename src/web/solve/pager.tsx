import type { ReactNode } from "react";
import { withCommas } from "../../queens/wording.js";
import { amend } from "../address.js";
import { NumberField } from "../controls/number-field.js";

interface Props {
  /** From 1, where the API's index is from 0. */
  position: number;
  totalCount: string;
  isComplete: boolean;
}

export function Pager({ position, totalCount, isComplete }: Props): ReactNode {
  const total = Number(totalCount);
  const go = (board: number): void => amend({ board: String(board) });
  if (total === 0) return null;
  return (
    <div className="pager">
      <div className="row">
        <NumberField label="Board" value={position} min={1} max={total} onChange={go} />
        <span>
          of {withCommas(totalCount)}
          {!isComplete && " ready"}
        </span>
      </div>
      <div className="row">
        <button
          aria-label="Previous"
          onClick={() => go(position > 1 ? Math.min(position - 1, total) : total)}
        >
          ←
        </button>
        <button aria-label="Next" onClick={() => go(position < total ? position + 1 : 1)}>
          →
        </button>
        <button onClick={() => go(1 + Math.floor(Math.random() * total))}>Random</button>
      </div>
    </div>
  );
}
