// Turns what a query selects of each board or edge into the pieces of its JSON.

import {
  type FieldNode,
  getNamedType,
  type GraphQLObjectType,
  type GraphQLResolveInfo,
} from "graphql";
import { collectSubfields } from "graphql/execution/collectFields.js";
import { fenRank, rowText } from "../../engine/queens/board.js";
import { classSize } from "../../engine/queens/symmetry.js";
import { MAX_CURSOR_LENGTH } from "../../service/solutions/cursor.js";
import type { Page } from "../../service/solutions/page.js";
import type { Cells, Piece } from "./board-json.js";

const byColumn = (key: string, separator: string, textOf: Cells["textOf"]): Cells => ({
  key,
  separator,
  textOf,
  dependsOnRow: false,
});

const COLUMNS = byColumn("columns", ",", String);
const ROWS = byColumn("rows", ",", (column, n) => `"${rowText(column, n)}"`);
const FEN = byColumn("fen", "/", fenRank);

/** A table has a square's text up to 1,024 times, so one with longer aliases is left to graphql-js. */
const MAX_SQUARE_LENGTH = 256;

/** Null if the selection has a field that only graphql-js can give. */
export function piecesOfItem(
  info: GraphQLResolveInfo,
  { list, boards: run, firstIndex, cursors }: Page,
): Piece[] | null {
  const { schema, fragments, variableValues } = info;
  const { n } = list.problem;
  const typeOf = (name: string): GraphQLObjectType => schema.getType(name) as GraphQLObjectType;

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

  function piecesOfQueens(nodes: readonly FieldNode[]): Piece[] | null {
    const pieces = piecesOfObject(typeOf("Square"), nodes) as string[] | null;
    const key = pieces?.join("");
    if (!key || key.length > MAX_SQUARE_LENGTH) return null;
    const textOf: Cells["textOf"] = (column, _, row) =>
      key.replaceAll("$row", String(row)).replaceAll("$column", String(column));
    return ["[", { key, separator: ",", textOf, dependsOnRow: true }, "]"];
  }

  function piecesOfField(type: GraphQLObjectType, nodes: readonly FieldNode[]): Piece[] | null {
    const name = nodes[0].name.value;
    if (name === "__typename") return [`"${type.name}"`];
    switch (`${type.name}.${name}`) {
      case "Board.rows":
        return ["[", ROWS, "]"];
      case "Board.columns":
        return ["[", COLUMNS, "]"];
      case "Board.fen":
        return ['"', FEN, '"'];
      case "Board.queens":
        return piecesOfQueens(nodes);
      case "Board.n":
        return [String(n)];
      case "Board.classSize":
        return [
          (position) => String(classSize([...run.subarray(position * n, (position + 1) * n)])),
        ];
      // `piecesOfQueens` fills these in. No alias can have a dollar sign.
      case "Square.row":
      case "Square.column":
        return [`$${name}`];
      case "SolutionEdge.index":
        return ['"', (position) => String(firstIndex + position), '"'];
      case "SolutionEdge.cursor": {
        const write = (target: DataView, at: number, position: number): number =>
          cursors.write(target, at, firstIndex + position, run, position * n, (position + 1) * n);
        return ['"', { write, maxLength: MAX_CURSOR_LENGTH }, '"'];
      }
      case "SolutionEdge.node":
        return piecesOfObject(typeOf("Board"), nodes);
      default:
        return null;
    }
  }

  return piecesOfObject(getNamedType(info.returnType) as GraphQLObjectType, info.fieldNodes);
}
