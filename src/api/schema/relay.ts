import { Arg, ArgsType, Field, ID, Int, InterfaceType, ObjectType } from "type-graphql";
import {
  DEFAULT_PAGE_SIZE,
  MAX_PAGE_SIZE,
  type PageArguments,
  type PageInfo,
  parsePageArguments,
} from "../../engine/queens/relay.js";
import type { Problem } from "../../engine/queens/problem.js";
import { withCommas } from "../../engine/queens/wording.js";
import { Cursors } from "../../service/solutions/cursor.js";
import { type BoardPageRequest, MAX_SKIP } from "../../service/solutions/page.js";
import { problemKey } from "../../service/store/job.js";
import { BigIntScalar } from "./scalars.js";

/** For the descriptions of arguments. */
export const PAGE_LIMIT = `${withCommas(MAX_PAGE_SIZE)} at most`;
const PAGE_SIZE = `The page's size: ${DEFAULT_PAGE_SIZE} unless told, ${PAGE_LIMIT}.`;

export const PageSizeArg = (): ReturnType<typeof Arg> =>
  Arg("first", () => Int, { nullable: true, description: PAGE_SIZE });

@ArgsType()
export class PageArgs implements PageArguments {
  @Field(() => Int, { nullable: true, description: PAGE_SIZE })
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
    description:
      "Skips this many boards. A cursor or `last` overrides it. " +
      `It reaches any stored board at no cost, and a search goes up to ${withCommas(MAX_SKIP)} further.`,
  })
  offset?: bigint | null;
}

export function parseBoardPage(problem: Problem, args: PageArguments): BoardPageRequest {
  const cursors = new Cursors(problemKey(problem), problem.n);
  return { cursors, ...parsePageArguments(args, (text, name) => cursors.read(text, name)) };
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

@InterfaceType("Node", { description: "Something that `node` can fetch again by its id." })
export abstract class NodeType {
  @Field(() => ID, { description: "Unique among all nodes." })
  id!: string;
}
