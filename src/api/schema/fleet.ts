import { Ctx, Field, Int, ObjectType, Query, Resolver } from "type-graphql";
import { type Fleet, liveFleet, WORKER_SILENCE_SECONDS } from "../../service/store/workers.js";
import type { Context } from "../context.js";
import { Price } from "../guard/prices.js";

@ObjectType("Fleet", { description: "The processes that solve this server's jobs." })
class FleetType implements Fleet {
  @Field(() => Int, {
    description: "How many are alive. While it is 0, jobs are accepted but none runs.",
  })
  readonly workers!: number;

  @Field(() => Int, { description: "Their solver threads, in all. Live jobs share them in turn." })
  readonly threads!: number;
}

@Resolver()
export class FleetResolver {
  @Query(() => FleetType, {
    description:
      "The workers that are alive, so that an app can say why a job waits. One that stops " +
      `cleanly leaves at once, and one that is killed within ${WORKER_SILENCE_SECONDS} seconds.`,
  })
  @Price({ fee: 500 })
  fleet(@Ctx() { database }: Context): Promise<Fleet> {
    return liveFleet(database);
  }
}
