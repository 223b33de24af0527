import { Arg, Field, Int, ObjectType, Query, Resolver } from "type-graphql";
import { DEFAULT_PAGE_SIZE, type PageInfo } from "../../engine/queens/relay.js";
import {
  MAX_TRACE_N,
  type TracePage,
  tracePage,
  type TraceStep,
  type TraceStepKind,
} from "../../engine/puzzles/trace.js";
import type { Square } from "../../engine/queens/board.js";
import { parseProblem, type ProblemInput } from "../../engine/queens/problem.js";
import type { Conflict } from "../../engine/queens/rules.js";
import { CacheControl, SETTLED } from "../cache-hints.js";
import { pageOfBoards, perPage, perRow, Price } from "../guard/prices.js";
import { ConflictType, SquareType } from "./board.js";
import { defineEnum } from "./enums.js";
import { ProblemArg } from "./problem-input.js";
import { PageInfoType, PageSizeArg } from "./relay.js";

const TraceStepKindEnum = defineEnum<TraceStepKind>(
  "TraceStepKind",
  "What the search does. Each square that it tries is one PLACE or one REJECT, and each PLACE has its BACKTRACK.",
  {
    PLACE: "The square is safe, and takes a queen.",
    REJECT: "The square is attacked or blocked.",
    BACKTRACK: "The last queen is taken back, since all that can follow it has been tried.",
    SOLUTION: "Every row has a queen.",
  },
);

@ObjectType("TraceStep", { description: "One step of the textbook search." })
class TraceStepType implements TraceStep {
  @Field(() => TraceStepKindEnum, { description: "What happens." })
  kind!: TraceStepKind;

  @Field(() => SquareType, {
    nullable: true,
    description: "The square that is tried, or that a queen leaves. Null for SOLUTION.",
  })
  square!: Square | null;

  @Field(() => [Int], {
    description:
      "The column of each queen on the board after this step, from the top row down. A queen of the problem is listed once the search has reached it.",
  })
  @Price(perRow)
  columns!: readonly number[];

  @Field(() => ConflictType, {
    nullable: true,
    description:
      "For REJECT: the rule that forbids the square. Its squares are the attacking queen, if any, and then the square tried.",
  })
  conflict!: Conflict | null;
}

@ObjectType({ description: "A page of the textbook search's steps." })
class TraceConnection implements TracePage {
  @Field(() => [TraceStepType], { description: "The steps, in order." })
  @Price(perPage)
  nodes!: TraceStep[];

  @Field(() => PageInfoType, { description: "A trace pages forward only." })
  pageInfo!: PageInfo;
}

@Resolver()
export class TraceResolver {
  @Query(() => TraceConnection, {
    nullable: true,
    description: `The steps of the textbook backtracking search, which fills rows from the top and tries each row's squares from the left. For n up to ${MAX_TRACE_N}.`,
  })
  @Price((args) => ({ fee: 1_000, sizes: pageOfBoards(args) }))
  @CacheControl(SETTLED)
  trace(
    @ProblemArg() input: ProblemInput,
    @PageSizeArg() first: number | null | undefined,
    @Arg("after", () => String, {
      nullable: true,
      description: "Start after this cursor, which must come from the same problem's trace.",
    })
    after: string | null | undefined,
  ): TraceConnection {
    return tracePage(parseProblem(input), first ?? DEFAULT_PAGE_SIZE, after);
  }
}
