// Subscribers who must wait, or who read slowly. Each case takes real time, so they run side by side.

import { once } from "node:events";
import WebSocket from "ws";
import { rowsOf } from "../../src/engine/queens/board.js";
import { connect } from "../support/client.js";
import { eventually } from "../support/eventually.js";
import { oracle } from "../support/oracle.js";
import { knock } from "../support/raw-request.js";
import { useServer } from "../support/server.js";

const TOKEN = "a-token-of-a-good-length";
const SETTINGS = {
  QUEENSIDE_ADMIN_TOKEN: TOKEN,
  QUEENSIDE_PROXY_HOPS: "1",
  QUEENSIDE_REQUESTS_PER_MINUTE: "20",
};
const admin = useServer(SETTINGS, ["--no-worker"]);
const TIME_LIMIT_MS = 180_000;
const TRANSPORTS = ["ws", "sse", "http"];

test.concurrent.each(["ws", "sse"])(
  "a completion past the rate comes late, and is not lost, over %s",
  async (transport) => {
    const place = TRANSPORTS.indexOf(transport);
    const headers = { "x-forwarded-for": `192.0.2.${place}` };
    const client = connect(admin.url, { headers });
    const { id } = await admin.start({ n: 8 + place });
    const query = `subscription { jobCompleted(id: "${id}") {
      status solutions(first: 300) { nodes { rows } }
    } }`;
    const events = client.collect(query, {}, transport);
    const progress = client.subscribe(
      `subscription { jobProgress(id: "${id}") { id } }`,
      {},
      transport,
    );
    await progress.next();
    await eventually(async () => (await knock(admin.url, "http", headers)).status === 429);
    // Nor do a few more messages cost the client its socket.
    for (let count = 0; transport === "ws" && count < 15; count++) {
      const { errors } = await client.send("{ __typename }", {}, "ws");
      expect(errors[0].extensions.code).toBe("RATE_LIMITED");
    }
    await admin.cancel(id);
    const nodes = oracle({ n: 8 + place })
      .slice(0, 300)
      .map((board) => ({ rows: rowsOf(board) }));
    expect(await events).toEqual([
      { data: { jobCompleted: { status: "CANCELLED", solutions: { nodes } } } },
    ]);
    await client.close();
  },
  TIME_LIMIT_MS,
);

test.concurrent(
  "an event, and a reply after a long wait, have a deadline of their own",
  async () => {
    const problem = { n: 4, rules: "CLASSIC", regions: ["AAAA", "BBBB", "CCCC", "DDDD"] };
    const fields = "problem { rulesHint }";
    const job = { problem: { rulesHint: null } };
    const { id } = await admin.start(problem);
    const events = ["ws", "sse"].map((transport) =>
      admin.collect(`subscription { job: jobCompleted(id: "${id}") { ${fields} } }`, {}, transport),
    );
    const wait = `mutation ($problem: ProblemInput!) {
      solve(input: { problem: $problem, waitSeconds: 11 }) { job { ${fields} } }
    }`;
    const waits = TRANSPORTS.map((transport) => admin.send(wait, { problem }, transport));
    expect(await Promise.all(waits)).toEqual(Array(3).fill({ data: { solve: { job } } }));
    await admin.cancel(id);
    expect(await Promise.all(events)).toEqual(Array(2).fill([{ data: { job } }]));
  },
  TIME_LIMIT_MS,
);

/** A socket that has asked for all of n=12: over 6 MB, more than the network's buffers hold. */
async function openStream() {
  const socket = new WebSocket(
    `${admin.url.replace("http", "ws")}/graphql`,
    "graphql-transport-ws",
  );
  const send = (message) => socket.send(JSON.stringify(message));
  await once(socket, "open");
  send({ type: "connection_init", payload: { authorization: `Bearer ${TOKEN}` } });
  await once(socket, "message");
  const query = `subscription {
    solutionStream(problem: { n: 12 }) { nodes { rows queens { row column } } }
  }`;
  send({ type: "subscribe", id: "1", payload: { query } });
  return socket;
}

test.concurrent(
  "a socket that reads 100 kB a second gets every board",
  async () => {
    const socket = await openStream();
    socket._socket.on("data", ({ length }) => {
      socket.pause();
      setTimeout(() => socket.resume(), length / 100);
    });
    let boards = 0;
    socket.on("message", (text) => {
      const { type, payload } = JSON.parse(text);
      if (type === "next") boards += payload.data.solutionStream.nodes.length;
      else socket.close(1000);
    });
    const [code] = await once(socket, "close");
    expect([code, boards]).toEqual([1000, 14_200]);
  },
  TIME_LIMIT_MS,
);

test.concurrent(
  "one that reads nothing is closed",
  async () => {
    const socket = await openStream();
    socket.pause();
    // Only a write shows that the other end has closed.
    const writes = setInterval(() => socket.ping(), 500);
    const [code] = await once(socket, "close").finally(() => clearInterval(writes));
    expect(code).toBe(1006);
  },
  TIME_LIMIT_MS,
);
