// A hint's squares, and its words below the game's buttons.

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

interface Props {
  hint?: Hint;
  buttons: ReactNode;
  /** Shown while there is no hint. */
  children: ReactNode;
}

export function Advice({ hint, buttons, children }: Props): ReactNode {
  const [toolbar, words] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  // A long hint may end below a small screen. The page scrolls to its end, but no further than
  // leaves the buttons and its start below the board, which stays in view.
  useLayoutEffect(() => {
    if (!hint) return;
    for (const part of [words, toolbar]) part.current?.scrollIntoView({ block: "nearest" });
  }, [hint?.text]);
  return (
    <>
      <div ref={toolbar} className="toolbar">
        {buttons}
      </div>
      <div ref={words} className={hint ? "advice hint" : "advice quiet"} role="status">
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
    </>
  );
}
