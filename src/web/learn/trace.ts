// Plays the server's trace of the textbook search. The step on show is in the address.

import { useApolloClient } from "@apollo/client/react";
import { useEffect } from "react";
import { problemToText } from "../../engine/queens/problem-text.js";
import type { Problem } from "../../engine/queens/problem.js";
import { type Pages, usePages } from "../client/pages.js";
import { graphql } from "../generated/gql.js";
import type { TraceQuery } from "../generated/graphql.js";
import { amend, currentAddress } from "../state/address.js";
import { useStateFor } from "../state/keyed.js";

export const TRACE = graphql(`
  query Trace($problem: ProblemInput!, $after: String) {
    trace(problem: $problem, first: 1000, after: $after) {
      nodes {
        kind
        columns
        square {
          row
          column
        }
        conflict {
          kind
          squares {
            row
            column
          }
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);

export type Step = NonNullable<TraceQuery["trace"]>["nodes"][number];

/** Every step so far is kept, to step back through. This many hold the whole search up to n=10. */
export const MAX_STEPS = 400_000;
/** How far ahead of the step on show the trace is read. */
const READ_AHEAD = 500;
const MIN_FRAME_MS = 40;

type Mode = "paused" | "running" | "skipping";

export interface Player extends Pick<Pages<Step>, "error"> {
  steps: readonly Step[];
  /** How many steps have been taken. */
  taken: number;
  isLoading: boolean;
  isAtEnd: boolean;
  mode: Mode;
  setMode: (mode: Mode) => void;
  goTo: (taken: number) => void;
  retry: () => void;
}

function show(taken: number): void {
  amend({ step: taken > 0 ? String(taken) : undefined }, { throttled: true });
}

export function usePlayer(
  problem: Problem,
  wanted: number,
  stepsPerSecond: number,
  pausesAtSolutions: boolean,
): Player {
  const client = useApolloClient();
  const text = problemToText(problem);
  const [mode, setMode] = useStateFor<Mode>(text, "paused");

  const nextSolutionIn = (steps: readonly Step[]): number =>
    1 + steps.findIndex(({ kind }, index) => index >= wanted && kind === "SOLUTION");

  const {
    nodes: steps,
    hasMore,
    error,
    retry,
  } = usePages<Step>(
    text,
    async (after) => {
      const variables = { problem, after };
      return (await client.query({ query: TRACE, variables, fetchPolicy: "no-cache" })).data!
        .trace!;
    },
    ({ nodes }) =>
      nodes.length < MAX_STEPS &&
      (nodes.length < wanted + READ_AHEAD || (mode === "skipping" && !nextSolutionIn(nodes))),
  );
  const isAllRead = !hasMore || steps.length >= MAX_STEPS;
  const taken = Math.min(wanted, steps.length);
  const isAtEnd = isAllRead && taken === steps.length;

  function goTo(taken: number): void {
    setMode("paused");
    show(taken);
  }

  useEffect(() => {
    if (mode !== "skipping") return;
    const target = nextSolutionIn(steps) || (isAllRead && steps.length);
    if (target) goTo(target);
  }, [mode, steps, isAllRead]);

  useEffect(() => {
    if (mode !== "running") return undefined;
    if (isAtEnd) return setMode("paused");
    const frameMs = Math.max(1000 / stepsPerSecond, MIN_FRAME_MS);
    const stride = Math.round((stepsPerSecond * frameMs) / 1000);
    const timer = setInterval(() => {
      const from = Number(currentAddress().step) || 0;
      const passed = steps.slice(from, from + stride);
      const solution = passed.findIndex(({ kind }) => kind === "SOLUTION");
      if (pausesAtSolutions && solution >= 0) {
        clearInterval(timer);
        goTo(from + solution + 1);
      } else if (passed.length > 0) show(from + passed.length);
    }, frameMs);
    return () => clearInterval(timer);
  }, [mode, stepsPerSecond, pausesAtSolutions, steps, isAtEnd]);

  const isLoading = !isAllRead && (wanted > steps.length || mode === "skipping");
  return { steps, taken, isLoading, isAtEnd, error, mode, setMode, goTo, retry };
}
