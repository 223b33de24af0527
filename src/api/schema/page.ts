import { ArgsType, Field, Int, ObjectType } from "type-graphql";
import type { PageArguments, PageInfo } from "../../solutions/paging.js";
import { BigIntScalar } from "./scalars.js";

@ArgsType()
export class PageArgs implements PageArguments {
  @Field(() => Int, {
    nullable: true,
    description: "The page's size: 100 unless told, 1,000 at most.",
  })
  first?: number | null;

  @Field(() => String, { nullable: true, description: "Start after this cursor." })
  after?: string | null;

  @Field(() => Int, { nullable: true, description: "The page's size, counted back from its end." })
  last?: number | null;

  @Field(() => String, { nullable: true, description: "End before this cursor." })
  before?: string | null;
}

@ArgsType()
export class BoardPageArgs extends PageArgs {
  @Field(() => BigIntScalar, {
    nullable: true,
    description: "Skips this many boards, at no cost. A cursor or `last` overrides it.",
  })
  offset?: bigint | null;
}

@ObjectType("PageInfo", { description: "Where a page lies in its list." })
export class PageInfoType implements PageInfo {
  @Field(() => Boolean, { description: "Whether the list goes on after the page." })
  hasNextPage!: boolean;

  @Field(() => Boolean, { description: "Whether the list has anything before the page." })
  hasPreviousPage!: boolean;

  @Field(() => String, {
    nullable: true,
    description: "Pass it as `before` for the previous page.",
  })
  startCursor!: string | null;

  @Field(() => String, { nullable: true, description: "Pass it as `after` for the next page." })
  endCursor!: string | null;
}
