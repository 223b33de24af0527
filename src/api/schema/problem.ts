import { Ctx, Field, ID, Int, ObjectType } from "type-graphql";
import type { Square } from "../../engine/queens/board.js";
import { MAX_CONSTRAINED_N, type Problem } from "../../engine/queens/problem.js";
import type { Rules } from "../../engine/queens/rule-sets.js";
import type { Symmetry } from "../../engine/queens/symmetry.js";
import { problemId } from "../../service/store/job.js";
import type { Context } from "../context.js";
import { Price, type Pricing } from "../guard/prices.js";
import { SquareType } from "./board.js";
import { RulesEnum } from "./enums.js";
import { SymmetryEnum } from "./problem-input.js";
import { NodeType } from "./relay.js";

const perGivenSquare: Pricing = (_, { squares }) => ({ items: squares });

@ObjectType("Problem", { implements: NodeType, description: "A board to fill, in canonical form." })
export class ProblemType implements Problem {
  constructor(problem: Problem) {
    Object.assign(this, problem);
  }

  @Field(() => ID, {
    description: "Encodes the problem itself, so equal problems have equal ids on every server.",
  })
  @Price(perGivenSquare)
  get id(): string {
    return problemId(this);
  }

  @Field(() => Int, { description: "The number of rows, columns and queens." })
  n!: number;

  @Field(() => [SquareType], { description: "Squares that must hold a queen, in reading order." })
  @Price(perGivenSquare)
  queens!: readonly Square[];

  @Field(() => [SquareType], { description: "Squares that must stay empty, in reading order." })
  @Price(perGivenSquare)
  blocked!: readonly Square[];

  @Field(() => [String], {
    nullable: true,
    description: "One string per row, relabelled A, B, C and so on in order of first appearance.",
  })
  @Price((_, { n }) => ({ items: Math.min(n, MAX_CONSTRAINED_N) }))
  regions!: readonly string[] | null;

  @Field(() => RulesEnum, { description: "When queens attack." })
  rules!: Rules;

  @Field(() => Boolean, { description: "Whether only the first board of each class counts." })
  fundamental!: boolean;

  @Field(() => SymmetryEnum, {
    nullable: true,
    description: "Only the boards that this turn leaves unchanged count.",
  })
  symmetry!: Symmetry | null;

  @Field(() => String, {
    nullable: true,
    description: "Says so where regions have no solution only because `rules` is CLASSIC.",
  })
  @Price({ fee: 5_000 })
  async rulesHint(@Ctx() { puzzles, scope }: Context): Promise<string | null> {
    return this.regions && scope.enqueue(() => puzzles.rulesHint({ ...this }));
  }
}
