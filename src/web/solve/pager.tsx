import type { ReactNode } from "react";
import { withCommas } from "../../engine/queens/wording.js";
import { Button, Link } from "../controls/buttons.js";
import { NumberInput } from "../controls/fields.js";
import { amend, currentAddress, navigate } from "../state/address.js";
import type { Place } from "./board-on-show.js";

interface Props {
  /** Its position is that of the board on show, which lags `wanted` while a board loads. */
  place?: Place;
  wanted: number;
  /** Said where the board is in no list. */
  caption?: string;
  /** What a random board has taken the place of. The arrows lead back to it. */
  left?: string;
}

export function Pager({ place, wanted, caption, left }: Props): ReactNode {
  const last = place ? (place.length ?? Number.MAX_SAFE_INTEGER) : 0;
  const isComplete = place?.length !== undefined;
  const go = (board: number): void => amend({ board: String(board), seed: undefined });
  const step = (to: number) => () => (left ? amend({ seed: undefined }) : go(to));

  function pickAtRandom(): void {
    if (isComplete && last > 0) return go(1 + Math.floor(Math.random() * last));
    const seed = Math.random().toString(36).slice(2, 8);
    navigate({ ...currentAddress(), seed });
  }

  return (
    <div className="pager">
      {place && last > 0 ? (
        <span className="row">
          Board{" "}
          <NumberInput label="Board" value={place.position} min={1} max={last} onChange={go} />
          <span>{extentOf(place)}</span>
        </span>
      ) : (
        <span className="row">
          {caption}
          {left && <Link to={{ ...currentAddress(), seed: undefined }}>Back to {left}</Link>}
        </span>
      )}
      <span className="row">
        <Button
          aria-label="Previous"
          disabled={!left && (last === 0 || (wanted === 1 && !isComplete))}
          onClick={step(wanted > 1 ? Math.min(wanted - 1, last) : last)}
        >
          ←
        </Button>
        <Button
          aria-label="Next"
          disabled={!left && last === 0}
          onClick={step(wanted < last ? wanted + 1 : 1)}
        >
          →
        </Button>
        <Button onClick={pickAtRandom}>Random</Button>
      </span>
    </div>
  );
}

function extentOf({ length, readyCount }: Place): string {
  if (length !== undefined) return `of ${withCommas(length)}`;
  return readyCount ? `of ${withCommas(readyCount)} ready` : "by search";
}
