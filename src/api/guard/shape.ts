// Checks that run before the standard validation rules, whose work can grow much faster than the document does.

import { type DocumentNode, Kind, type SelectionSetNode, visit } from "graphql";
import { overLimit, type QueensideError, quote } from "../../engine/queens/errors.js";
import { withCommas } from "../../engine/queens/wording.js";
import { type Fragments, fragmentsOf } from "../outline.js";
import { LIMITS } from "./limits.js";

function tooMany(what: string, limit: number): QueensideError {
  return overLimit(`The operation passes the limit of ${withCommas(limit)} ${what}.`);
}

export function checkShape(document: DocumentNode): void {
  checkAsWritten(document);
  const fragments = fragmentsOf(document);
  for (const definition of document.definitions) {
    if (definition.kind === Kind.OPERATION_DEFINITION) {
      checkExpanded(definition.selectionSet, fragments);
    }
  }
}

function checkAsWritten(document: DocumentNode): void {
  let selections = 0;
  const repeats = new Map<string, number>();
  visit(document, {
    SelectionSet(node) {
      selections += node.selections.length;
      if (selections > LIMITS.fields) throw tooMany("fields", LIMITS.fields);
    },
    Field({ alias, name }) {
      const key = (alias ?? name).value;
      const count = (repeats.get(key) ?? 0) + 1;
      if (count > LIMITS.repeats) throw tooMany(`fields named ${quote(key)}`, LIMITS.repeats);
      repeats.set(key, count);
    },
  });
}

/** Counts a fragment each time it is spread. Unknown and circular ones are left to validation. */
function checkExpanded(root: SelectionSetNode, fragments: Partial<Fragments>): void {
  let fields = 0;
  let aliases = 0;
  const open = new Set<SelectionSetNode>();

  function walk(set: SelectionSetNode | undefined, depth: number): void {
    if (!set || open.has(set)) return;
    if (depth > LIMITS.depth) throw tooMany("levels of depth", LIMITS.depth);
    open.add(set);
    for (const selection of set.selections) {
      if (++fields > LIMITS.fields) throw tooMany("fields", LIMITS.fields);
      if (selection.kind === Kind.FIELD) {
        if (selection.alias && ++aliases > LIMITS.aliases) throw tooMany("aliases", LIMITS.aliases);
        walk(selection.selectionSet, depth + 1);
      } else if (selection.kind === Kind.INLINE_FRAGMENT) {
        walk(selection.selectionSet, depth);
      } else {
        walk(fragments[selection.name.value]?.selectionSet, depth);
      }
    }
    open.delete(set);
  }
  walk(root, 1);
}

export function checkListLengths(variables: unknown, depth = 0): void {
  if (typeof variables !== "object" || variables === null) return;
  if (depth > LIMITS.depth) throw tooMany("levels of depth in its variables", LIMITS.depth);
  const values: unknown[] = Array.isArray(variables) ? variables : Object.values(variables);
  if (values.length > LIMITS.listLength) throw tooMany("items in a list", LIMITS.listLength);
  for (const value of values) checkListLengths(value, depth + 1);
}

/**
 * Apollo Client adds `__typename` to every object that it reads, and an app may send one back as an
 * input. No input can have a field of that name. Call `checkListLengths` first: it limits the depth.
 */
export function dropTypenames(variables: unknown): void {
  if (typeof variables !== "object" || variables === null) return;
  if ("__typename" in variables) delete variables.__typename;
  Object.values(variables).forEach(dropTypenames);
}
