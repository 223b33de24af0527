import fs from "node:fs";
import { buildSchema, findBreakingChanges, findDangerousChanges } from "graphql";

const RELEASES = "test/api/releases";
const read = (file) => fs.readFileSync(file, "utf8");

/** From graphql-js's words for a change to its schema coordinate. The first that matches counts. */
const COORDINATES = [
  [/^(\S+) arg (\w+) .*/, "$1($2:)"],
  [/^A required arg (\w+) on (\w+\.\w+) .*/, "$2($1:)"],
  [/^A required field (\w+) on input type (\w+) .*/, "$2.$1"],
  [/^(\w+) was removed from enum type (\w+).*/, "$2.$1"],
  [/^(?:Standard scalar )?(\S+) .*/, "$1"],
];

/** The coordinates, such as `Query.jobs(n:)`, of the breaks that `notes` does not name. */
function unnamedBreaks(before, after, notes) {
  const schemas = [before, after].map((text) => buildSchema(text));
  const defaults = findDangerousChanges(...schemas).filter(
    ({ type }) => type === "ARG_DEFAULT_VALUE_CHANGE",
  );
  return [...findBreakingChanges(...schemas), ...defaults]
    .map(({ description }) =>
      description.replace(...COORDINATES.find(([words]) => words.test(description))),
    )
    .filter((coordinate) => !notes.includes(`\`${coordinate}\``));
}

test.each(fs.readdirSync(RELEASES))("CHANGELOG.md names every break since %s", (file) => {
  const [later, own] = read("CHANGELOG.md").split(`\n## ${file.replace(".graphql", "")}\n`);
  expect(own).toBeDefined();
  const notes = later.split(/^#+ /m).filter((section) => section.startsWith("Breaking changes"));
  const released = read(`${RELEASES}/${file}`);
  expect(unnamedBreaks(released, read("schema.graphql"), notes.join(""))).toEqual([]);
});

test("a break counts as named only by its whole coordinate", () => {
  const before = `type Query { a(x: Int, y: Int = 1): E, b: Int, c(i: I): Int }
    enum E { ONE TWO } input I { p: Int }`;
  const after = `type Query { a(y: Int = 2, z: Int!): E, c(i: I): Int }
    enum E { ONE } input I { p: Int, q: Int! }`;
  expect(unnamedBreaks(before, after, "`Query.a`, Query.b and `Query.a(x:)`").sort()).toEqual([
    "E.TWO",
    "I.q",
    "Query.a(y:)",
    "Query.a(z:)",
    "Query.b",
  ]);
});
