import { skipToken, useQuery } from "@apollo/client/react";
import { problemToText } from "../../engine/queens/problem-text.js";
import type { Problem } from "../../engine/queens/problem.js";
import { graphql } from "../generated/gql.js";
import { useLatest } from "../state/keyed.js";
import type { ShownBoard } from "./board-on-show.js";

export const RANDOM = graphql(`
  query RandomBoard($problem: ProblemInput!, $seed: String!) {
    randomBoard(problem: $problem, seed: $seed) {
      columns
    }
  }
`);

/** Undefined with no seed. */
export function useRandomBoard(problem: Problem, seed: string | undefined): ShownBoard | undefined {
  const { data, error, refetch } = useQuery(
    RANDOM,
    seed ? { variables: { problem, seed }, fetchPolicy: "no-cache" } : skipToken,
  );
  const columns = useLatest(problemToText(problem), data?.randomBoard?.columns);
  if (!seed) return undefined;
  if (error) return { error, retry: () => refetch().catch(() => {}) };
  if (!data) return { columns, message: "Finding a board…", isLoading: true };
  return data.randomBoard ? { columns } : { message: "There is no solution." };
}
