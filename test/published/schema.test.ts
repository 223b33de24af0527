import fs from "node:fs";
import { buildSchema, findBreakingChanges } from "graphql";
import { dataPath, publishedTest } from "../support/published.js";

const read = (file) => buildSchema(fs.readFileSync(file, "utf8"));

publishedTest("the schema accepts everything that the API's specification does", () => {
  expect(findBreakingChanges(read(dataPath("../api.graphql")), read("schema.graphql"))).toEqual([]);
});
