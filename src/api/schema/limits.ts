import { Arg, Ctx, Field, Int, ObjectType, Query, Resolver } from "type-graphql";
import { MAX_PAGE_SIZE } from "../../solutions/paging.js";
import type { Context } from "../context.js";
import { type Goal, GoalEnum } from "./enums.js";

@ObjectType({ description: "What this server allows the caller." })
class Limits {
  @Field(() => Int, { description: "The most boards or jobs on one page." })
  readonly maxPageSize: number = MAX_PAGE_SIZE;

  @Field(() => Int, {
    description: "The largest plain board that the caller may solve with this goal.",
  })
  maxN(
    @Arg("goal", () => GoalEnum, { defaultValue: "ALL", description: "The goal." }) goal: Goal,
    @Ctx() { caller }: Context,
  ): number {
    const { maxN } = caller.budget;
    return goal === "ALL" ? Math.max(maxN.BOARDS, maxN.INDEX) : maxN[goal];
  }
}

@Resolver()
export class LimitsResolver {
  @Query(() => Limits, { description: "What this server allows the caller." })
  limits(): Limits {
    return new Limits();
  }
}
