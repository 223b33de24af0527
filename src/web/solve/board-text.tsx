// The board on show, to read, copy or download.

import { type ReactNode, useEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { singleBoardFile } from "../../engine/queens/formats.js";
import { Button } from "../controls/buttons.js";
import { isLarge } from "./large-board.js";

/** `row` is the one to scroll to. */
export function BoardText(props: { columns: readonly number[]; row?: number }): ReactNode {
  const { columns, row = 0 } = props;
  const n = columns.length;
  const text = columns.join(", ");
  const field = useRef<HTMLTextAreaElement>(null);
  const [copy, setCopy] = useState({ text: "", isByHand: false });
  const isCopied = copy.text === text;
  const isNumbered = isLarge(n) && !(isCopied && copy.isByHand);

  useEffect(
    () => void field.current?.scrollTo(0, (field.current.scrollHeight * (row - 1)) / n),
    [row, n],
  );

  async function copyText(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopy({ text, isByHand: false });
    } catch {
      // A page served over plain HTTP has no clipboard.
      flushSync(() => setCopy({ text, isByHand: true }));
      field.current?.select();
    }
  }

  return (
    <div className="card">
      <label className="field">
        <span>This board: the column of each row’s queen</span>
        <textarea
          ref={field}
          readOnly
          rows={isLarge(n) ? 5 : 2}
          value={
            isNumbered ? columns.map((column, row) => `row ${row}: ${column}`).join("\n") : text
          }
        />
      </label>
      <div className="row">
        <Button onClick={copyText}>Copy</Button>
        <a
          href={`data:text/csv,${encodeURIComponent(singleBoardFile("CSV", columns))}`}
          download={`${n}-queens-board.csv`}
        >
          Download this board
        </a>
        <span className="quiet" role="status">
          {isCopied && (copy.isByHand ? "Selected: copy it from there." : "Copied.")}
        </span>
      </div>
    </div>
  );
}
