import { Arg, Ctx, Field, InputType, Int, ObjectType, Query, Resolver } from "type-graphql";
import { MAX_TEXT } from "../../engine/check/faults.js";
import { type Format, FORMATS } from "../../engine/queens/check-formats.js";
import { MAX_QUOTED } from "../../engine/check/segments.js";
import { type CheckReport, MAX_QUEENS } from "../../engine/check/tasks.js";
import { checkPageSize } from "../../engine/queens/relay.js";
import type { Square } from "../../engine/queens/board.js";
import { badInput } from "../../engine/queens/errors.js";
import type { Conflict } from "../../engine/queens/rules.js";
import { withCommas } from "../../engine/queens/wording.js";
import type { Context } from "../context.js";
import { LIMITS } from "../guard/limits.js";
import { perFirst, Price } from "../guard/prices.js";
import { BoardType, ConflictType, SquareType } from "./board.js";
import { defineEnum } from "./enums.js";
import { PAGE_LIMIT } from "./relay.js";
import { BigIntScalar } from "./scalars.js";

const CheckFormatEnum = defineEnum("CheckFormat", "A notation for boards.", FORMATS);

@InputType({ description: "An answer to check." })
class CheckInput {
  @Field(() => String, {
    description: `One board or many: grids in any symbols, column lists, pairs, FEN or algebraic squares, as JSON, CSV or plain text. The request may have ${LIMITS.messageBytes / 2 ** 20} MiB.`,
  })
  text!: string;

  @Field(() => Int, { nullable: true, description: "Needed only where the text does not show it." })
  n?: number | null;

  @Field(() => CheckFormatEnum, {
    nullable: true,
    description: "The notation to read. Needed only where the text leaves it in doubt.",
  })
  format?: Format | null;

  @Field(() => Int, {
    nullable: true,
    description: "How many findings to skip in each list of the report, to page through long ones.",
  })
  offset?: number | null;
}

@ObjectType({ description: "An entry of the text that is not a solution." })
class InvalidBoard {
  @Field(() => Int, { description: "The board's position in the text, from 0." })
  index!: number;

  @Field(() => Int, { description: "The line on which it starts, from 1." })
  line!: number;

  @Field(() => String, { description: "What is wrong, in words." })
  reason!: string;

  @Field(() => String, {
    description: `The board in the answer's own notation, up to ${withCommas(MAX_TEXT)} characters.`,
  })
  text!: string;

  @Field(() => [ConflictType], { description: "The pairs of queens that attack each other." })
  conflicts!: readonly Conflict[];

  @Field(() => [SquareType], {
    description: `The queens as they were read, to draw the board: those on the board, and ${withCommas(MAX_QUEENS)} at most.`,
  })
  queens!: readonly Square[];
}

@ObjectType({ description: "A solution that the text has already given." })
class DuplicateBoard {
  @Field(() => Int, { description: "The repeat's position in the text, from 0." })
  index!: number;

  @Field(() => Int, { description: "The position at which the board first stands." })
  firstIndex!: number;

  @Field(() => Int, { description: "The line on which the repeat starts, from 1." })
  line!: number;

  @Field(() => [SquareType], { description: "Its queens, to draw the board." })
  queens!: readonly Square[];
}

@ObjectType({ description: "A line that was not read as part of a board." })
class IgnoredLine {
  @Field(() => Int, { description: "Its number, from 1." })
  line!: number;

  @Field(() => String, { description: `Its text, up to ${MAX_QUOTED} characters.` })
  text!: string;
}

const VALUES_PER_CONFLICT = 8;
/** For these sizes, counting the solutions takes longer than reading any text. */
const COUNTING = { sizes: [15, 16], cost: 50_000 };

const FirstArg = (defaultValue: number): ReturnType<typeof Arg> =>
  Arg("first", () => Int, { defaultValue, description: `How many to list: ${PAGE_LIMIT}.` });

const head = <Item>(items: readonly Item[], first: number): Item[] =>
  items.slice(0, checkPageSize(first, "first"));

@ObjectType("CheckReport", { description: "What is right and wrong with an answer." })
class CheckReportType {
  readonly #lists: Pick<CheckReport, "invalid" | "duplicates" | "missing" | "ignoredLines">;

  constructor({ invalid, duplicates, missing, ignoredLines, ...summary }: CheckReport) {
    Object.assign(this, summary);
    this.#lists = { invalid, duplicates, missing, ignoredLines };
  }

  @Field(() => Int, { description: "The size of the boards." })
  readonly n!: number;

  @Field(() => String, { description: "How the text was read, in words." })
  readonly readAs!: string;

  @Field(() => Int, {
    description: "What the text's columns count from: 0 or 1. Those of this report count from 0.",
  })
  readonly countsFrom!: number;

  @Field(() => Int, { description: "The entries in the text, wrong and repeated ones included." })
  readonly boardCount!: number;

  @Field(() => Boolean, {
    description:
      "True when the text holds every solution exactly once, in any order, and nothing else.",
  })
  readonly isCompleteSet!: boolean;

  @Field(() => [InvalidBoard], { description: "The entries that are not solutions." })
  @Price(perFirst)
  invalid(@FirstArg(100) first: number, @Ctx() { scope }: Context): InvalidBoard[] {
    const boards = head(this.#lists.invalid, first);
    for (const { conflicts, queens } of boards)
      scope.charge(VALUES_PER_CONFLICT * conflicts.length + queens.length);
    return boards;
  }

  @Field(() => Int, { description: "How many entries are not solutions." })
  readonly invalidCount!: number;

  @Field(() => [DuplicateBoard], { description: "The entries that repeat an earlier one." })
  @Price(perFirst)
  duplicates(@FirstArg(100) first: number, @Ctx() { scope }: Context): DuplicateBoard[] {
    const boards = head(this.#lists.duplicates, first);
    scope.charge(boards.length * this.n);
    return boards;
  }

  @Field(() => Int, { description: "How many entries repeat an earlier one." })
  readonly duplicateCount!: number;

  @Field(() => [BoardType], {
    nullable: true,
    description: "Solutions that the text lacks. Null where those of this size are not at hand.",
  })
  @Price(perFirst)
  missing(@FirstArg(10) first: number): BoardType[] | null {
    const { missing } = this.#lists;
    return missing && head(missing, first).map((board) => new BoardType(board));
  }

  @Field(() => BigIntScalar, { nullable: true, description: "How many solutions the text lacks." })
  readonly missingCount!: bigint | null;

  @Field(() => [IgnoredLine], {
    description: "The lines with text on them that were not read as part of a board.",
  })
  @Price(perFirst)
  ignoredLines(@FirstArg(100) first: number): IgnoredLine[] {
    return head(this.#lists.ignoredLines, first);
  }

  @Field(() => Int, { description: "How many lines with text on them were not read." })
  readonly ignoredLineCount!: number;

  @Field(() => String, {
    nullable: true,
    description:
      "What the faults have in common, in words for the solver's author. Null where they show no pattern.",
  })
  readonly diagnosis!: string | null;
}

@Resolver()
export class CheckResolver {
  @Query(() => CheckReportType, {
    nullable: true,
    description:
      "Reads boards in any common notation, and says which are wrong, repeated or missing.",
  })
  // The text adds to the price by its length, as any argument does.
  @Price({ fee: 5_000, sizes: { n: 16 } })
  async check(
    @Arg("input", () => CheckInput, { description: "The answer." }) input: CheckInput,
    @Ctx() { checker, scope }: Context,
  ): Promise<CheckReportType> {
    const { text, n = null, offset, format = null } = input;
    if (offset && offset < 0) throw badInput("offset must not be negative.", "offset");
    const report = await checker.checkText(text, n, offset ?? 0, format);
    if (COUNTING.sizes.includes(report.n)) scope.charge(COUNTING.cost);
    return new CheckReportType(report);
  }
}
