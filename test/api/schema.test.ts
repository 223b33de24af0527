import fs from "node:fs";
import { isEnumType, printSchema, validateSchema } from "graphql";
import { createSchema } from "../../src/api/schema/index.js";

const schema = createSchema();

test("schema.graphql is up to date: `npm run schema` rewrites it", () => {
  expect(validateSchema(schema)).toEqual([]);
  expect(fs.readFileSync("schema.graphql", "utf8")).toBe(`${printSchema(schema)}\n`);
});

test("the roots come first, and in them solving, paging and watching", () => {
  const [query, mutation, subscription] = Object.values(schema.getTypeMap());
  expect(`${query} ${mutation} ${subscription}`).toBe("Query Mutation Subscription");
  const fieldsOf = (type) => Object.keys(type.getFields());
  const leading = ["solutions", "searchSolutions", "job", "check", "fleet"];
  expect(fieldsOf(query).filter((name) => leading.includes(name))).toEqual(leading);
  expect([mutation, subscription].map((type) => fieldsOf(type)[0])).toEqual([
    "solve",
    "jobProgress",
  ]);
});

test("every field, argument and enum value has a description", () => {
  const undescribed = Object.values(schema.getTypeMap())
    .filter(({ name }) => !name.startsWith("__"))
    .flatMap((type) =>
      (isEnumType(type) ? type.getValues() : Object.values(type.getFields?.() ?? {}))
        .flatMap((field) => [field, ...(field.args ?? [])])
        .filter(({ description }) => !description)
        .map(({ name }) => `${type.name}.${name}`),
    );
  expect(undescribed).toEqual([]);
});
