import { once } from "node:events";
import { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { ExportPlaces, untilStalled } from "../../src/api/http/export-places.js";

/** Takes places until it is refused. Returns how many it got. */
function fill(places, key) {
  for (let count = 0; ; count++) {
    try {
      places.take({ key, budget: { isPublic: key !== "admin" } });
    } catch (error) {
      expect(error).toMatchObject({ status: 429, code: "LIMIT_EXCEEDED" });
      return count;
    }
  }
}

test("two callers may fill the places, and keep out neither a third nor the admin", () => {
  const places = new ExportPlaces(8);
  expect(["a", "b", "c", "admin"].map((key) => fill(places, key))).toEqual([4, 4, 2, 8]);
});

describe("a reader", () => {
  beforeEach(() => void import.meta.jest.useFakeTimers({ doNotFake: ["nextTick"] }));
  afterEach(() => void import.meta.jest.useRealTimers());

  /** How long a file of 2 MiB lasts with a reader that needs `pieceMs` for each piece. */
  async function read(pieceMs) {
    async function* file() {
      yield new Uint8Array(2 ** 21);
    }
    const reader = new Writable({ write: (_bytes, _encoding, done) => setTimeout(done, pieceMs) });
    const start = Date.now();
    pipeline(untilStalled(file(), reader), reader).catch(() => {});
    const closed = once(reader, "close").then(() => [reader.writableFinished, Date.now() - start]);
    await import.meta.jest.advanceTimersByTimeAsync(1e6);
    return closed;
  }

  test("that takes nothing is cut off after a minute", async () => {
    expect(await read(500_000)).toEqual([false, 60_000]);
  });

  test("that is only slow gets the whole file", async () => {
    expect(await read(50_000)).toEqual([true, 400_000]);
  });
});
