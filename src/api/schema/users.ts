import { Ctx, FieldResolver, Mutation, Resolver, Root } from "type-graphql";
import type { Context } from "../context.js";
import { createGuestToken } from "../../service/callers/tokens.js";
import { Price } from "../guard/prices.js";
import { GuestTokenPayload } from "./job-payloads.js";
import { JobType } from "./job.js";

/** What depends on who is calling. No field tells of any other caller. */
@Resolver(() => JobType)
export class UserResolver {
  @Mutation(() => GuestTokenPayload, {
    description:
      "A token for a visitor with no account, so that their jobs are theirs. It raises no limit, and does not expire.",
  })
  createGuestToken(): GuestTokenPayload {
    return { token: createGuestToken(), userErrors: [] };
  }

  @FieldResolver(() => Boolean, {
    description:
      "Whether the caller has asked for this job, and not withdrawn. On a public server it is false for a caller with no token.",
  })
  @Price({ fee: 2 })
  isMine(@Root() { job }: JobType, @Ctx() { jobService }: Context): Promise<boolean> {
    return jobService.isMine(job);
  }

  @FieldResolver(() => Boolean, {
    description: "Whether the job is queued or running, and the caller may use `cancelJob` on it.",
  })
  @Price({ fee: 2 })
  viewerCanCancel(@Root() { job }: JobType, @Ctx() { jobService }: Context): Promise<boolean> {
    return jobService.canCancel(job);
  }

  @FieldResolver(() => Boolean, {
    description:
      "Whether the job has stopped short, and the caller may resume it with `solve`. Limits and quotas still apply.",
  })
  viewerCanResume(@Root() { job }: JobType, @Ctx() { jobService }: Context): boolean {
    return jobService.canResume(job);
  }

  @FieldResolver(() => Boolean, { description: "Whether the caller may use `deleteJob` on it." })
  viewerCanDelete(@Ctx() { caller }: Context): boolean {
    return !caller.budget.isPublic;
  }
}
