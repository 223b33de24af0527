// A hint's squares, and its words below the buttons.

import { type ReactNode, useLayoutEffect, useRef } from "react";
import type { Square } from "../../engine/queens/board.js";

/** One step of an argument from a supposed queen. The board draws it with its number. */
interface HintStep {
  reason: string;
  place: Square | null;
  ruleOut: readonly Square[];
}

export interface Hint {
  text: string;
  /** If there are any, they are shown in place of the text. */
  steps?: readonly HintStep[];
  /** The squares that the argument rests on. */
  because?: readonly Square[];
  place?: readonly Square[];
  ruleOut?: readonly Square[];
  /** Queens or crosses to take back. */
  remove?: readonly Square[];
}

/** The hint, or with none, `children`. */
export function Advice({ hint, children }: { hint?: Hint; children: ReactNode }): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  // A long hint may end below a small screen. The board stays in view as the page scrolls to it.
  useLayoutEffect(() => {
    if (hint) box.current?.scrollIntoView({ block: "nearest" });
  }, [hint?.text]);
  return (
    <div ref={box} className={hint ? "advice hint" : "advice quiet"} role="status">
      {hint?.steps?.length ? (
        <ol>
          {hint.steps.map(({ reason }, index) => (
            <li key={index}>{reason}</li>
          ))}
        </ol>
      ) : (
        (hint?.text ?? children)
      )}
    </div>
  );
}
