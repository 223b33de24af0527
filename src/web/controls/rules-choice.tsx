import type { ReactNode } from "react";
import type { Rules } from "../../engine/queens/rule-sets.js";
import { attackBetween } from "../../engine/queens/rules.js";
import { Frame, Piece } from "../board/chessboard.js";
import { Queen } from "../board/pieces.js";
import { RULES } from "../wording.js";
import { Choice } from "./fields.js";

const ABOUT: Record<Exclude<Rules, "CLASSIC">, string> = {
  TOROIDAL: "A diagonal that leaves the board comes back at the opposite edge.",
  SUPERQUEEN: "A queen also attacks as a knight does.",
  NO_TOUCH: "A queen attacks along her row and column, and the squares at her corners.",
};

/** She stands off both long diagonals, which would have nowhere to wrap to. */
const [N, QUEEN] = [7, { row: 2, column: 3 }];
const SQUARES = Array.from({ length: N * N }, (_, at) => ({
  row: Math.floor(at / N),
  column: at % N,
}));

/** For any but the classic rules, a small board shows what one queen attacks. */
export function RulesChoice(props: { value: Rules; onChange: (rules: Rules) => void }): ReactNode {
  const rules = props.value;
  const attacked = SQUARES.filter((square) =>
    attackBetween({ n: N, rules, regions: null }, QUEEN, square),
  );
  return (
    <div className="rules">
      <Choice label="Rules" options={RULES} {...props} />
      {rules !== "CLASSIC" && (
        <figure>
          <Frame n={N} className="small">
            {attacked.map((square) => (
              <Piece key={square.row * N + square.column} square={square} className="attacked" />
            ))}
            <Piece square={QUEEN}>
              <Queen />
            </Piece>
          </Frame>
          <figcaption className="quiet">{ABOUT[rules]}</figcaption>
        </figure>
      )}
    </div>
  );
}
