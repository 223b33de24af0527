import { Field, ID, ObjectType } from "type-graphql";
import { type ErrorCode, type ErrorReason, QueensideError } from "../../engine/queens/errors.js";
import { withWhyPublic } from "../../service/callers/caller.js";
import type { Scope } from "../scope.js";
import { ErrorCodeEnum } from "./enums.js";
import { JobType } from "./job.js";

@ObjectType({
  description:
    "A refusal that the caller can act on. A query reports the same codes in an error's `extensions.code`.",
})
class UserError {
  @Field(() => ErrorCodeEnum, { description: "For programs." })
  code!: ErrorCode;

  @Field(() => String, {
    nullable: true,
    description:
      "NEEDS_ADMIN_TOKEN for a job that is too large for the caller, but not for the admin.",
  })
  reason?: ErrorReason;

  @Field(() => [String], { nullable: true, description: "The path to the input at fault." })
  field?: readonly string[];

  @Field(() => String, { description: "For people. It names the cause." })
  message!: string;
}

@ObjectType({ description: "A job, or why there is none." })
export class JobPayload {
  @Field(() => JobType, { nullable: true, description: "Null if the request was refused." })
  job?: JobType;

  @Field(() => [UserError], { description: "Empty on success." })
  userErrors!: UserError[];
}

@ObjectType({ description: "What was deleted, or why nothing was." })
export class DeleteJobPayload {
  @Field(() => ID, { nullable: true, description: "Null if the request was refused." })
  deletedJobId?: string;

  @Field(() => [UserError], { description: "Empty on success." })
  userErrors!: UserError[];
}

@ObjectType({ description: "A guest's token, or why there is none." })
export class GuestTokenPayload {
  @Field(() => String, {
    nullable: true,
    description: "Keep it, and send it as the bearer token. Null if the request was refused.",
  })
  token?: string;

  @Field(() => [UserError], { description: "Empty on success." })
  userErrors!: UserError[];
}

/** A mutation reports a refusal as data. `parent` leads the path to the input at fault. */
export async function withUserErrors<Payload>(
  scope: Scope,
  mutate: () => Promise<Payload>,
  ...parent: string[]
): Promise<(Payload | object) & { userErrors: UserError[] }> {
  try {
    return { ...(await mutate()), userErrors: [] };
  } catch (error) {
    if (!(error instanceof QueensideError)) throw error;
    const { code, reason, field } = error;
    const needsAdmin = code === "FORBIDDEN" || reason === "NEEDS_ADMIN_TOKEN";
    const message = needsAdmin ? withWhyPublic(error.message, scope.caller) : error.message;
    scope.userErrorCodes.push(code);
    return { userErrors: [{ code, reason, message, field: field && [...parent, ...field] }] };
  }
}
