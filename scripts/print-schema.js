import fs from "node:fs";
import { printSchema } from "graphql";
import { createSchema } from "../dist/api/schema/index.js";

fs.writeFileSync(new URL("../schema.graphql", import.meta.url), `${printSchema(createSchema())}\n`);
