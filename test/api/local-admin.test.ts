// A server with no admin token trusts only those who reach it directly.

import net from "node:net";
import { text } from "node:stream/consumers";
import { connect } from "../support/client.js";
import { useServer } from "../support/server.js";

const server = useServer({}, ["--threads", "1"]);
const DELETE = "mutation ($id: ID!) { deleteJob(id: $id) { userErrors { code message } } }";

async function refusalsOfDelete({ url, solve }, options, transport) {
  const { id } = await solve({ n: 4 });
  const client = connect(url, options);
  const { data } = await client.send(DELETE, { id }, transport).finally(client.close);
  return data.deleteJob.userErrors;
}

const forbidden = (sign) => [{ code: "FORBIDDEN", message: expect.stringContaining(sign) }];

test.each(["http", "sse", "ws"])(
  "%s: a proxy's header makes a caller public",
  async (transport) => {
    expect(await refusalsOfDelete(server, {}, transport)).toEqual([]);
    for (const name of ["forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via"]) {
      const headers = { [name]: "192.0.2.1" };
      expect(await refusalsOfDelete(server, { headers }, transport)).toEqual(forbidden(name));
    }
    const warnings = server.logs.filter(({ msg }) => msg.includes("through a proxy"));
    expect(warnings).toHaveLength(1);
  },
);

test("no token makes a proxy's caller the admin, and a job too large says why", async () => {
  const headers = { via: "1.1 proxy" };
  const { token } = await server.get("mutation { createGuestToken { token } }");
  expect(await refusalsOfDelete(server, { headers, token })).toEqual(forbidden("via"));
  const { errors } = await connect(server.url, { headers, token: "any" }).send("{ __typename }");
  expect(errors[0].message).toMatch(/token is wrong.*through a proxy/);
  const { userErrors } = await connect(server.url, { headers }).trySolve({ problem: { n: 17 } });
  expect(userErrors[0].message).toMatch(/admin token allows.*through a proxy/);
});

test("HTTP/1.0, which a bare proxy_pass speaks, is public", async () => {
  const { hostname, port } = new URL(server.url);
  const socket = net.connect(port, hostname);
  socket.write("GET /metrics HTTP/1.0\r\nHost: localhost\r\n\r\n");
  expect(await text(socket)).toMatch(/^HTTP\S+ 403 [^]*the request is HTTP\/1\.0/);
});

describe.each([
  ["QUEENSIDE_PUBLIC_URL", "https://queens.example"],
  ["QUEENSIDE_PROXY_HOPS", "1"],
])("with %s", (name, value) => {
  const proxied = useServer({ [name]: value }, ["--threads", "1"]);

  test("everyone is public", async () => {
    expect(await refusalsOfDelete(proxied)).toEqual(forbidden(`${name} is set`));
  });
});
