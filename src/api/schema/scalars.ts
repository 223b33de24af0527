import { GraphQLError, GraphQLScalarType, Kind, print } from "graphql";
import { quote } from "../../engine/queens/errors.js";

function parseWhole(value: unknown): bigint {
  if (Number.isSafeInteger(value)) return BigInt(value as number);
  if (typeof value === "string" && /^-?\d{1,1000}$/.test(value)) return BigInt(value);
  const shown = typeof value === "object" ? "an object or a list" : quote(`${value as string}`);
  throw new GraphQLError(`A BigInt is a whole number or a string of its digits, not ${shown}.`, {
    extensions: { code: "BAD_USER_INPUT" },
  });
}

export const BigIntScalar = new GraphQLScalarType({
  name: "BigInt",
  description:
    "A whole number of any size. Always sent as a decimal string; accepted as a string or an Int.",
  serialize: String,
  parseValue: parseWhole,
  parseLiteral: (node) => parseWhole(node.kind === Kind.STRING ? node.value : print(node)),
});

export const DateTimeScalar = new GraphQLScalarType({
  name: "DateTime",
  description: "An instant in UTC, such as 2026-01-31T12:00:00.000Z.",
  serialize: (date) => (date as Date).toISOString(),
});
