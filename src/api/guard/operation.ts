import {
  type ExecutionArgs,
  getOperationAST,
  getVariableValues,
  type OperationTypeNode,
} from "graphql";
import { QueensideError, quote } from "../../engine/queens/errors.js";
import { fragmentsOf } from "../outline.js";
import { costOfOperation, type OperationCost } from "./cost.js";
import { MAX_ERRORS } from "./document.js";
import { checkListLengths, dropTypenames } from "./shape.js";

/** Checks the variables of a valid document's operation, and works out its cost. */
export function checkOperation({
  schema,
  document,
  operationName,
  variableValues,
}: ExecutionArgs): { type: OperationTypeNode; cost: OperationCost } {
  const operation = getOperationAST(document, operationName);
  if (!operation) {
    const message = operationName
      ? `There is no operation named ${quote(operationName)}.`
      : "The document has several operations. Choose one with operationName.";
    throw new QueensideError("BAD_USER_INPUT", message);
  }

  checkListLengths(variableValues);
  dropTypenames(variableValues);
  const definitions = operation.variableDefinitions ?? [];
  const { coerced, errors } = getVariableValues(schema, definitions, variableValues ?? {}, {
    maxErrors: MAX_ERRORS,
  });
  if (errors) throw new AggregateError(errors);

  const fragments = fragmentsOf(document);
  const cost = costOfOperation({ schema, operation, fragments, variableValues: coerced });
  return { type: operation.operation, cost };
}
