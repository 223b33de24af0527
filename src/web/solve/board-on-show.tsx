import type { ErrorLike } from "@apollo/client";
import type { ReactNode } from "react";
import { queensOf } from "../../engine/queens/board.js";
import type { Problem } from "../../engine/queens/problem.js";
import { Chessboard, Message, Queens } from "../board/chessboard.js";
import { Button } from "../controls/buttons.js";
import { Notice } from "../controls/notices.js";
import { CloseUp, isLarge, ZoomTarget } from "./large-board.js";

export interface ShownBoard {
  columns?: readonly number[];
  /** Said over the board, or in its place. */
  message?: string;
  /** The message is of a wait, and any board under it is the one from before. */
  isLoading?: boolean;
  error?: ErrorLike;
  retry?: () => unknown;
  place?: Place;
}

/** Where a board is in its list. */
export interface Place {
  /** It counts from 1, where the API's index is from 0. */
  position: number;
  /** Undefined until the list's end is known. */
  length?: number;
  /** Undefined for a board past those that are ready. */
  readyCount?: number;
}

interface Props {
  problem: Problem;
  shown: ShownBoard;
  /** Zooms in on this row's queen. */
  row?: number;
}

export function BoardOnShow({ problem, shown, row }: Props): ReactNode {
  const { columns, message, error, retry } = shown;
  const words = (message ?? error) && (
    <Message isWait={shown.isLoading}>
      {message ?? "No board to show."}
      <Notice error={error} />
      {retry && <Button onClick={retry}>{error ? "Try again" : "Search on"}</Button>}
    </Message>
  );
  if (columns && row !== undefined)
    return <CloseUp {...{ problem, columns, row }}>{words}</CloseUp>;
  return (
    <Chessboard problem={problem}>
      {columns && <Queens n={problem.n} queens={queensOf(columns)} />}
      {columns && isLarge(problem.n) && <ZoomTarget columns={columns} />}
      {words}
    </Chessboard>
  );
}
