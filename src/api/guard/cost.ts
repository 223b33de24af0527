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
  SchemaMetaFieldDef,
  type SelectionSetNode,
  TypeMetaFieldDef,
} from "graphql";
import type { Problem } from "../../engine/queens/problem.js";
import type { Pricing, Sizes } from "./prices.js";

type Operation = Pick<GraphQLResolveInfo, "schema" | "operation" | "fragments" | "variableValues">;

/** Text costs by its length wherever it is used, since each use may read all of it. */
const CHARACTERS_PER_VALUE = 32;

/** About how long introspection's lists are. Its fields are graphql-js's own, and carry no price. */
const INTROSPECTION_ITEMS: Record<string, number | undefined> = {
  types: 60,
  directives: 6,
  fields: 8,
  inputFields: 3,
  enumValues: 4,
  possibleTypes: 2,
  args: 2,
};

export interface OperationCost {
  cost: number;
  /** The cost without the fees for work: what the reply takes in memory. */
  values: number;
}

const FREE: OperationCost = { cost: 0, values: 0 };

export function costOfOperation(request: Operation): OperationCost {
  const root = request.schema.getRootType(request.operation.operation);
  return costOfSet(request, request.operation.selectionSet, root, { n: 0, squares: 0, page: 0 });
}

/** The cost of the field being resolved, given the problem that it describes. */
export function costBySize(info: GraphQLResolveInfo, { n, queens, blocked }: Problem): number {
  const sizes = { n, squares: queens.length + blocked.length, page: 0 };
  const costOf = (node: FieldNode): OperationCost =>
    node.selectionSet
      ? costOfSet(info, node.selectionSet, getNamedType(info.returnType), sizes)
      : costOfField(info, node, info.parentType, sizes);
  return info.fieldNodes.reduce((sum, node) => sum + costOf(node).cost, sizes.squares);
}

function costOfValue(value: unknown): number {
  if (typeof value === "string") return Math.floor(value.length / CHARACTERS_PER_VALUE);
  if (typeof value !== "object" || value === null) return 0;
  return Object.values(value).reduce<number>((sum, part) => sum + 1 + costOfValue(part), 0);
}

function costOfSet(
  request: Operation,
  set: SelectionSetNode,
  parent: GraphQLNamedType | null | undefined,
  sizes: Sizes,
): OperationCost {
  const total = { cost: 0, values: 0 };
  const add = ({ cost, values }: OperationCost): void => {
    total.cost += cost;
    total.values += values;
  };
  for (const selection of set.selections) {
    if (selection.kind === Kind.FIELD) {
      add(costOfField(request, selection, parent, sizes));
      continue;
    }
    const { typeCondition, selectionSet } =
      selection.kind === Kind.FRAGMENT_SPREAD ? request.fragments[selection.name.value] : selection;
    const type = typeCondition ? request.schema.getType(typeCondition.name.value) : parent;
    add(costOfSet(request, selectionSet, isInterfaceType(type) ? parent : type, sizes));
  }
  return total;
}

function costOfField(
  request: Operation,
  node: FieldNode,
  parent: GraphQLNamedType | null | undefined,
  sizes: Sizes,
): OperationCost {
  const name = node.name.value;
  const field = isObjectType(parent)
    ? (parent.getFields()[name] ??
      [SchemaMetaFieldDef, TypeMetaFieldDef].find((meta) => meta.name === name))
    : undefined;
  // A long alias is written out again for each item of the lists above it.
  const aliasCost = costOfValue(node.alias?.value);
  if (!field) return { cost: 1 + aliasCost, values: 1 + aliasCost };

  const args = field.args.length > 0 ? getArgumentValues(field, node, request.variableValues) : {};
  const price = parent?.name.startsWith("__")
    ? { items: INTROSPECTION_ITEMS[name] }
    : ((field.extensions.price as Pricing | undefined) ?? {});
  const {
    fee = 0,
    items = 1,
    sizes: settled,
  } = typeof price === "function" ? price(args, sizes) : price;
  const below = settled ? { ...sizes, ...settled } : sizes;
  const { selectionSet } = node;
  const each = selectionSet
    ? costOfSet(request, selectionSet, getNamedType(field.type), below)
    : FREE;
  const own = aliasCost + costOfValue(args);
  const count = Math.max(items, 1);
  return { cost: fee + own + count * (1 + each.cost), values: own + count * (1 + each.values) };
}
