import "reflect-metadata";
import type { GraphQLSchema } from "graphql";
import { buildSchemaSync, type PubSub } from "type-graphql";
import { resolveSerially } from "../scope.js";
import { CheckResolver } from "./check.js";
import { FleetResolver } from "./fleet.js";
import { JobMutations } from "./job-mutations.js";
import { JobQueries } from "./job-queries.js";
import { JobSubscriptions } from "./job-subscriptions.js";
import { LimitsResolver } from "./limits.js";
import { ListSubscriptions } from "./list-subscriptions.js";
import { PuzzleResolver } from "./puzzles.js";
import { orderRootFields, withRootsFirst } from "./reading-order.js";
import { SearchResolver } from "./search.js";
import { SolutionResolver } from "./solution-resolver.js";
import { TraceResolver } from "./trace.js";
import { UserResolver } from "./users.js";

/** In the order that a reader meets their fields: solving, paging and watching, and then the rest. */
const RESOLVERS = [
  JobMutations,
  SolutionResolver,
  SearchResolver,
  JobQueries,
  JobSubscriptions,
  ListSubscriptions,
  CheckResolver,
  PuzzleResolver,
  TraceResolver,
  UserResolver,
  LimitsResolver,
  FleetResolver,
] as const;

export function createSchema(): GraphQLSchema {
  orderRootFields(RESOLVERS);
  const schema = buildSchemaSync({
    resolvers: RESOLVERS,
    // type-graphql insists on one, but every subscription brings its own stream.
    pubSub: {} as PubSub,
    // The check is a whole introspection at every start, and the tests make it too.
    skipCheck: true,
  });
  return resolveSerially(withRootsFirst(schema));
}
