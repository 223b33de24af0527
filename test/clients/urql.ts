import { Client, fetchExchange, subscriptionExchange } from "@urql/core";
import { createClient } from "graphql-sse";

export function urqlTests(server) {
  test("urql solves, follows the job over graphql-sse, and reads a page", async () => {
    const sse = createClient({ url: `${server.url}/graphql/stream` });
    const client = new Client({
      url: `${server.url}/graphql`,
      exchanges: [
        fetchExchange,
        subscriptionExchange({
          forwardSubscription: (request) => ({
            subscribe: (sink) => ({ unsubscribe: sse.subscribe(request, sink) }),
          }),
        }),
      ],
    });

    const started = await client.mutation(
      "mutation { solve(input: { problem: { n: 12 } }) { job { id } } }",
      {},
    );
    const { id } = started.data.solve.job;
    const last = await new Promise((resolve, reject) => {
      client
        .subscription("subscription ($id: ID!) { jobProgress(id: $id) { status solutionCount } }", {
          id,
        })
        .subscribe(({ data, error }) => {
          if (error) reject(error);
          else if (data.jobProgress.status === "COMPLETED") resolve(data.jobProgress);
        });
    });
    expect(last.solutionCount).toBe("14200");

    const page = await client.query(
      "query ($n: Int!) { solutions(problem: { n: $n }, last: 1) { edges { index } } }",
      { n: 12 },
    );
    expect(page.data.solutions.edges).toEqual([{ index: "14199" }]);
  });
}
