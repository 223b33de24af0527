// An operation's cost is about the number of values in its reply. It is worked out from the real
// variables, and a board's size is handed down to its fields, which cost libraries cannot do.

import {
  type FieldNode,
  getArgumentValues,
  getNamedType,
  type GraphQLNamedType,
  type GraphQLResolveInfo,
  isInterfaceType,
  isObjectType,
  Kind,
  OperationTypeNode,
  SchemaMetaFieldDef,
  type SelectionSetNode,
  TypeMetaFieldDef,
} from "graphql";
import type { Problem } from "../../queens/problem.js";
import { overLimit, withCommas } from "../../queens/refusal.js";
import { LIMITS } from "./limits.js";
import { PRICES, type Sizes } from "./prices.js";

type Operation = Pick<GraphQLResolveInfo, "schema" | "operation" | "fragments" | "variableValues">;

/** Prices a valid operation before it runs, and refuses one past the limit. */
export function checkCost(request: Operation): number {
  const root = request.schema.getRootType(request.operation.operation);
  const sizes = { n: 0, squares: 0, page: 0 };
  return withinLimit(request, costOfSet(request, request.operation.selectionSet, root, sizes));
}

/** Each execution has its own object of variables; so has each event of a subscription. */
const spent = new WeakMap<object, number>();

/** Prices the field being resolved, now that its problem is known, against the same limit. */
export function chargeBySize(info: GraphQLResolveInfo, { n, queens, blocked }: Problem): void {
  const sizes = { n, squares: queens.length + blocked.length, page: 0 };
  const type = getNamedType(info.returnType);
  const total = info.fieldNodes.reduce(
    (sum, node) =>
      sum +
      (node.selectionSet
        ? costOfSet(info, node.selectionSet, type, sizes)
        : costOfField(info, node, info.parentType, sizes)),
    spent.get(info.variableValues) ?? 0,
  );
  spent.set(info.variableValues, total);
  withinLimit(info, total);
}

function withinLimit({ operation }: Operation, cost: number): number {
  const isSubscription = operation.operation === OperationTypeNode.SUBSCRIPTION;
  const limit = isSubscription ? LIMITS.subscriptionCost : LIMITS.cost;
  if (cost <= limit) return cost;
  throw overLimit(
    `The operation costs ${withCommas(BigInt(cost))}, and the limit is ${withCommas(limit)}. ` +
      "Ask for fewer boards or fields.",
  );
}

function costOfSet(
  request: Operation,
  set: SelectionSetNode | undefined,
  parent: GraphQLNamedType | null | undefined,
  sizes: Sizes,
): number {
  let cost = 0;
  for (const selection of set?.selections ?? []) {
    if (selection.kind === Kind.FIELD) {
      cost += costOfField(request, selection, parent, sizes);
      continue;
    }
    const { typeCondition, selectionSet } =
      selection.kind === Kind.FRAGMENT_SPREAD ? request.fragments[selection.name.value] : selection;
    const type = typeCondition ? request.schema.getType(typeCondition.name.value) : parent;
    cost += costOfSet(request, selectionSet, isInterfaceType(type) ? parent : type, sizes);
  }
  return cost;
}

function costOfField(
  request: Operation,
  node: FieldNode,
  parent: GraphQLNamedType | null | undefined,
  sizes: Sizes,
): number {
  const name = node.name.value;
  const field = isObjectType(parent)
    ? (parent.getFields()[name] ??
      [SchemaMetaFieldDef, TypeMetaFieldDef].find((meta) => meta.name === name))
    : undefined;
  if (!field) return 1;

  const args = getArgumentValues(field, node, request.variableValues);
  const {
    fee = 0,
    items = 1,
    sizes: settled,
  } = PRICES[`${parent?.name}.${name}`]?.(args, sizes) ?? {};
  const below = { ...sizes, ...settled };
  const each = 1 + costOfSet(request, node.selectionSet, getNamedType(field.type), below);
  return fee + Math.max(items, 1) * each;
}
