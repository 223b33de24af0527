// Turns what a query selects of each board or edge into the pieces of its JSON.

import {
  type FieldNode,
  getNamedType,
  type GraphQLObjectType,
  type GraphQLResolveInfo,
} from "graphql";
import { collectSubfields } from "graphql/execution/collectFields.js";
import { type Piece, ROW_FIELDS, type RowField } from "./board-json.js";

export interface PageValues {
  n: number;
  firstIndex: number;
  /** The cursor of the board at a position in the page. It needs no escaping in JSON. */
  cursorAt: (position: number) => string;
}

/** Null if the selection has a field that only graphql-js can give. */
export function piecesOfItem(info: GraphQLResolveInfo, page: PageValues): Piece[] | null {
  const { schema, fragments, variableValues } = info;

  function piecesOfObject(type: GraphQLObjectType, nodes: readonly FieldNode[]): Piece[] | null {
    // This is graphql-js's own step for aliases, fragments and directives, so the two cannot differ.
    const fields = collectSubfields(schema, fragments, variableValues, type, nodes);
    const pieces: Piece[] = [];
    for (const [key, fieldNodes] of fields) {
      const value = piecesOfField(type, fieldNodes);
      if (!value) return null;
      pieces.push(`${pieces.length > 0 ? "," : ""}"${key}":`, ...value);
    }
    return ["{", ...pieces, "}"];
  }

  function piecesOfField(type: GraphQLObjectType, nodes: readonly FieldNode[]): Piece[] | null {
    const name = nodes[0].name.value;
    if (name === "__typename") return [`"${type.name}"`];
    if (type.name === "Board" && Object.hasOwn(ROW_FIELDS, name)) {
      const field = name as RowField;
      return [ROW_FIELDS[field].open, { field }, ROW_FIELDS[field].close];
    }
    switch (`${type.name}.${name}`) {
      case "Board.n":
        return [String(page.n)];
      case "SolutionEdge.index":
        return ['"', (position) => String(page.firstIndex + position), '"'];
      case "SolutionEdge.cursor":
        return ['"', page.cursorAt, '"'];
      case "SolutionEdge.node":
        return piecesOfObject(schema.getType("Board") as GraphQLObjectType, nodes);
      default:
        return null;
    }
  }

  return piecesOfObject(getNamedType(info.returnType) as GraphQLObjectType, info.fieldNodes);
}
