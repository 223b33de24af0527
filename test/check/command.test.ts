import { queenside } from "../cli/command.js";

const large = Array.from({ length: 100 }, (_, row) =>
  row < 50 ? 2 * row + 1 : 2 * row - 100,
).join(" ");

test.concurrent.each([
  ["", large, 1],
  ["--valid-only", large, 0],
  ["--valid-only", "1 3 0 2\n2 0 3 3", 1],
  ["--valid-only --n 8", "[]", 1],
  ["--n 4", "No solutions\nqueens1302here", 2],
  ["--valid-only --n 4", "No solutions\nqueens1302here", 2],
])("check %s has the status that it promises (%#)", async (flags, input, status) => {
  expect((await queenside(`check - ${flags}`, { input })).status).toBe(status);
});

test.concurrent(
  "the report is short unless all is asked for, and in the text's own notation",
  async () => {
    const input = "15863724";
    const [short, all] = await Promise.all(
      ["check -", "check - --all"].map((args) => queenside(args, { input })),
    );
    expect(short.stdout).toMatch(/Missing:\n {2}16837425\n.*\n.*\n {2}And 88 more/);
    expect(all.stdout.match(/^ {2}[1-8]{8}$/gm)).toHaveLength(91);
  },
);

test.concurrent("--format names the notation of a text that leaves it in doubt", async () => {
  const input = "?- draw([2,4,1,3]).\n. . Q .\nQ . . .\n. . . Q\n. Q . .";
  const [unnamed, grid, columns] = await Promise.all(
    ["", "--format grid", "--format columns"].map((flag) =>
      queenside(`check - --json ${flag}`, { input }),
    ),
  );
  expect(unnamed).toMatchObject({ status: 2, stderr: expect.stringContaining("--format") });
  expect(JSON.parse(grid.stdout).missing).toEqual([[1, 3, 0, 2]]);
  expect(JSON.parse(columns.stdout).missing).toEqual([[2, 0, 3, 1]]);
});
