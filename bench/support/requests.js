import { timed } from "../measure.js";

const PAGE = `query ($n: Int!, $offset: BigInt) {
  solutions(problem: { n: $n }, first: 100, offset: $offset) {
    totalCount pageInfo { hasNextPage endCursor } nodes { rows }
  }
}`;

export const roundTripMs = (server) => timed(() => server.get("{ __typename }"));

export const pageMs = (server, n, offset) =>
  timed(async () => {
    const { nodes } = await server.get(PAGE, { n, offset: String(offset) });
    if (nodes.length !== 100) throw new Error(`A page had ${nodes.length} boards.`);
  });

/** From `solve` to its completion event. The job is deleted afterwards, unless it is to be kept. */
export async function solveMs(server, problem, input = {}, { keep = false } = {}) {
  let id;
  const ms = await timed(async () => {
    ({ id } = await server.start(problem, input, "id"));
    const query = "subscription ($id: ID!) { jobCompleted(id: $id) { status } }";
    const [{ data }] = await server.collect(query, { id });
    if (data.jobCompleted.status !== "COMPLETED") throw new Error("A job did not complete.");
  });
  if (!keep) await server.remove(id);
  return ms;
}

/** Keeps the client's socket open, as an app does, until the returned function is called. */
export async function holdSocket(server) {
  const feed = server.subscribe("subscription { jobCompleted { id } }");
  await server.send("{ __typename }", {}, "ws");
  return () => feed.return();
}

export async function repeat(times, take) {
  const values = [];
  while (values.length < times) values.push(await take());
  return values;
}
