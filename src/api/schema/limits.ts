import { Arg, Ctx, Field, Int, ObjectType, Query, Resolver } from "type-graphql";
import { MAX_PAGE_SIZE } from "../../engine/queens/relay.js";
import { type Goal, kindsOf } from "../../engine/queens/goals.js";
import type { Context } from "../context.js";
import { GoalEnum } from "./enums.js";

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
    return Math.max(...kindsOf(goal).map((kind) => caller.budget.maxN[kind]));
  }
}

@Resolver()
export class LimitsResolver {
  @Query(() => Limits, { description: "What this server allows the caller." })
  limits(): Limits {
    return new Limits();
  }
}
