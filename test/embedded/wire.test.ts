import fc from "fast-check";
import { MessageReader, query } from "../../src/service/embedded/wire.js";

test("messages are read whole wherever their bytes are cut", () => {
  const property = fc.property(
    fc.array(fc.string()),
    fc.integer({ min: 1, max: 40 }),
    (sql, size) => {
      const sent = sql.map(query);
      const bytes = Buffer.concat(sent);
      const reader = new MessageReader("server");
      const received = [];
      for (let at = 0; at < bytes.length; at += size) {
        received.push(...reader.read(bytes.subarray(at, at + size)));
      }
      expect(received).toEqual(sent);
    },
  );
  fc.assert(property, { seed: 1 });
});
