// The clients that people use, unchanged, on one server. docs/clients.md has their recipes.

import { useServer } from "../support/server.js";
import { apolloTests } from "./apollo.js";
import { relayTests } from "./relay.js";
import { urqlTests } from "./urql.js";

const server = useServer();

describe("Apollo Client", () => apolloTests(server));
describe("urql", () => urqlTests(server));
describe("the Relay compiler", () => relayTests(server));
