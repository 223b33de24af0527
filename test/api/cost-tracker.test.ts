import { setImmediate as tick } from "node:timers/promises";
import { OperationTypeNode } from "graphql";
import { CostTracker, createReplyRoom } from "../../src/api/guard/cost-tracker.js";

const trackerIn = (room, signal) => new CostTracker(async () => {}, room, { key: "a", signal });

test("an operation makes two nested reads at a time", async () => {
  const tracker = trackerIn(createReplyRoom());
  let [running, most] = [0, 0];
  async function read() {
    most = Math.max(most, ++running);
    await tick();
    running--;
  }
  await Promise.all(Array.from({ length: 100 }, () => tracker.readNested(read)));
  expect(most).toBe(2);
});

test("a query holds room for its values until its connection ends", async () => {
  const [room, connection] = [createReplyRoom(), new AbortController()];
  const tracker = trackerIn(room, connection.signal);
  await tracker.admit(OperationTypeNode.QUERY, { cost: 400_000, values: 300_000 });
  expect(room.heldBy("a")).toBe(300_000);
  connection.abort();
  expect(room.heldBy("a")).toBe(0);
});

test("a subscription holds room only during an event, and a small reply holds none", async () => {
  const room = createReplyRoom();
  await trackerIn(room).admit(OperationTypeNode.QUERY, { cost: 100_000, values: 2_000 });
  const tracker = trackerIn(room);
  await tracker.admit(OperationTypeNode.SUBSCRIPTION, { cost: 30_000, values: 30_000 });
  expect(room.heldBy("a")).toBe(0);
  await tracker.start();
  expect(room.heldBy("a")).toBe(30_000);
  tracker.finish();
  expect(room.heldBy("a")).toBe(0);
});
