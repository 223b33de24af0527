// What a user would build in an afternoon, and build well: Mercurius with its JIT, over a table with a
// row for each board of n=16, paged by key with a prepared statement.

import Fastify from "fastify";
import mercurius from "mercurius";
import pg from "pg";

const N = 16;
const ROWS = Array.from({ length: N }, (_, column) => "Q".padStart(column + 1, ".").padEnd(N, "."));

const schema = `
  scalar BigInt
  input ProblemInput { n: Int! }
  type Board { columns: [Int!]!, rows: [String!]! }
  type SolutionEdge { cursor: String!, node: Board! }
  type PageInfo { hasNextPage: Boolean!, endCursor: String }
  type SolutionConnection {
    totalCount: BigInt!, pageInfo: PageInfo!, edges: [SolutionEdge!]!, nodes: [Board!]!
  }
  type Query { solutions(problem: ProblemInput!, first: Int!, offset: BigInt!): SolutionConnection }`;

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, max: 10 });
const [{ total }] = (await pool.query("SELECT max(id) + 1 AS total FROM boards")).rows;

const resolvers = {
  Query: {
    async solutions(_, { first, offset }) {
      const { rows: nodes } = await pool.query({
        name: "page",
        text: "SELECT id, columns FROM boards WHERE id >= $1 ORDER BY id LIMIT $2",
        values: [offset, first],
      });
      const last = nodes.at(-1)?.id;
      const pageInfo = { hasNextPage: last < total - 1, endCursor: last?.toString() };
      return { totalCount: String(total), pageInfo, nodes };
    },
  },
  SolutionConnection: {
    edges: ({ nodes }) => nodes.map((node) => ({ cursor: String(node.id), node })),
  },
  Board: { rows: ({ columns }) => columns.map((column) => ROWS[column]) },
};

const app = Fastify().register(mercurius, { schema, resolvers, jit: 1 });
const url = await app.listen({ host: "127.0.0.1", port: 0 });
console.log(JSON.stringify({ msg: "The peer is ready", url }));
