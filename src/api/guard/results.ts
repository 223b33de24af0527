import { execute, type ExecutionResult, OperationTypeNode, subscribe } from "graphql";
import type { AdmittedOperation } from "./operations.js";

export interface Results extends AsyncIterable<ExecutionResult> {
  /** Ends them early. */
  return(): Promise<unknown>;
}

/**
 * Runs an operation for WebSocket or SSE. A transport asks for the next result when it has sent the
 * last, so that is when the last one's room in memory is given back.
 */
export async function resultsOf(operation: AdmittedOperation): Promise<Results> {
  const { costTracker } = operation.contextValue;
  const perform = operation.type === OperationTypeNode.SUBSCRIPTION ? subscribe : execute;
  const outcome = await perform(operation);
  const source = Symbol.asyncIterator in outcome ? outcome : [outcome].values();
  let hasGiven = false;
  const results = {
    async next(): Promise<IteratorResult<ExecutionResult>> {
      if (hasGiven) costTracker.finish();
      hasGiven = true;
      return source.next();
    },
    async return(): Promise<IteratorResult<ExecutionResult>> {
      costTracker.finish();
      await source.return?.();
      return { done: true, value: undefined };
    },
    [Symbol.asyncIterator]: () => results,
  };
  return results;
}
