import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { buildSchema, graphql } from "graphql";

const schema = buildSchema(fs.readFileSync("test/api/releases/0.1.0.graphql", "utf8"));

/**
 * Shows a server through the schema of release 0.1.0: that schema answers introspection, and
 * refuses any operation or variable that it does not know. All else is passed on.
 */
export async function asReleased(url) {
  const proxy = http.createServer(async (request, response) => {
    const body = await text(request);
    const { query, variables } = JSON.parse(body);
    const rootValue = { limits: { maxPageSize: 1000 } };
    const reply = await graphql({ schema, source: query, variableValues: variables, rootValue });
    if (!("data" in reply) || query.includes("__type")) return response.end(JSON.stringify(reply));
    const { method, headers } = request;
    const [answer] = await once(
      http
        .request(url + request.url, { method, headers: { ...headers, host: new URL(url).host } })
        .end(body),
      "response",
    );
    // The command leaves a subscription once it has enough.
    await pipeline(answer, response.writeHead(answer.statusCode, answer.headers)).catch(() => {});
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${proxy.address().port}`, close: () => proxy.close() };
}
