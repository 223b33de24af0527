import { Arg, Ctx, Field, InputType, Int, ObjectType, Query, Resolver } from "type-graphql";
import type { CheckReport } from "../../check/tasks.js";
import { checkPageSize } from "../../paging/relay.js";
import type { Conflict } from "../../queens/rules.js";
import type { Context } from "../context.js";
import { BoardType, ConflictType } from "./board.js";
import { BigIntScalar } from "./scalars.js";

@InputType({ description: "An answer to check." })
class CheckInput {
  @Field(() => String, {
    description:
      "One board or many: rows of Q and dots, column lists, FEN or algebraic squares, as JSON, CSV or plain text. The request may have 8 MiB.",
  })
  text!: string;

  @Field(() => Int, { nullable: true, description: "Needed only where the text does not show it." })
  n?: number | null;
}

@ObjectType({ description: "An entry of the text that is not a solution." })
class InvalidBoard {
  @Field(() => Int, { description: "The board's position in the text, from 0." })
  index!: number;

  @Field(() => Int, { description: "The line on which it starts, from 1." })
  line!: number;

  @Field(() => String, { description: "What is wrong, in words." })
  reason!: string;

  @Field(() => [ConflictType], { description: "The pairs of queens that attack each other." })
  conflicts!: readonly Conflict[];
}

@ObjectType({ description: "A solution that the text has already given." })
class DuplicateBoard {
  @Field(() => Int, { description: "The repeat's position in the text, from 0." })
  index!: number;

  @Field(() => Int, { description: "The position at which the board first stands." })
  firstIndex!: number;
}

const VALUES_PER_CONFLICT = 8;

const FirstArg = (defaultValue: number): ReturnType<typeof Arg> =>
  Arg("first", () => Int, { defaultValue, description: "How many to list: 1,000 at most." });

const head = <Item>(items: readonly Item[], first: number): Item[] =>
  items.slice(0, checkPageSize(first, "first"));

@ObjectType("CheckReport", { description: "What is right and wrong with an answer." })
class CheckReportType {
  constructor(private readonly report: CheckReport) {}

  @Field(() => Int, { description: "The size of the boards." })
  get n(): number {
    return this.report.n;
  }

  @Field(() => String, { description: "How the text was read, in words." })
  get readAs(): string {
    return this.report.readAs;
  }

  @Field(() => Int, { description: "The entries in the text, wrong and repeated ones included." })
  get boardCount(): number {
    return this.report.boardCount;
  }

  @Field(() => Boolean, {
    description:
      "True when the text holds every solution exactly once, in any order, and nothing else.",
  })
  get isCompleteSet(): boolean {
    return this.report.isCompleteSet;
  }

  @Field(() => [InvalidBoard], { description: "The entries that are not solutions." })
  invalid(@FirstArg(100) first: number, @Ctx() { costTracker }: Context): InvalidBoard[] {
    const boards = head(this.report.invalid, first);
    costTracker.charge(
      boards.reduce((sum, { conflicts }) => sum + VALUES_PER_CONFLICT * conflicts.length, 0),
    );
    return boards;
  }

  @Field(() => Int, { description: "How many entries are not solutions." })
  get invalidCount(): number {
    return this.report.invalidCount;
  }

  @Field(() => [DuplicateBoard], { description: "The entries that repeat an earlier one." })
  duplicates(@FirstArg(100) first: number): DuplicateBoard[] {
    return head(this.report.duplicates, first);
  }

  @Field(() => Int, { description: "How many entries repeat an earlier one." })
  get duplicateCount(): number {
    return this.report.duplicateCount;
  }

  @Field(() => [BoardType], {
    nullable: true,
    description: "Solutions that the text lacks. Null where those of this size are not at hand.",
  })
  missing(@FirstArg(10) first: number): BoardType[] | null {
    const { missing } = this.report;
    return missing && head(missing, first).map((board) => new BoardType(board));
  }

  @Field(() => BigIntScalar, { nullable: true, description: "How many solutions the text lacks." })
  get missingCount(): bigint | null {
    return this.report.missingCount;
  }
}

@Resolver()
export class CheckResolver {
  @Query(() => CheckReportType, {
    nullable: true,
    description:
      "Reads boards in any common notation, and says which are wrong, repeated or missing.",
  })
  async check(
    @Arg("input", () => CheckInput, { description: "The answer." }) { text, n }: CheckInput,
    @Ctx() { checker }: Context,
  ): Promise<CheckReportType> {
    return new CheckReportType(await checker.checkText(text, n ?? null));
  }
}
