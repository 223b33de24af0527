import { useServer } from "../support/server.js";

const server = useServer();

test("format names the notation that is read", async () => {
  const query = "query ($input: CheckInput!) { check(input: $input) { readAs countsFrom } }";
  const input = { text: "2 4 1 3\n2Q1/Q3/3Q/1Q2" };
  const { errors } = await server.send(query, { input });
  expect(errors[0].message).toMatch(/never added together.*format/);
  expect(await server.get(query, { input: { ...input, format: "COLUMNS" } })).toEqual({
    readAs: "column lists, counted from 1",
    countsFrom: 1,
  });
});

test("the price of a check follows the size of its text", async () => {
  const fields = [...Array(20).keys()].map((i) => `c${i}: check(input: { text: $text }) { n }`);
  const send = (text) => server.send(`query ($text: String!) { ${fields.join(" ")} }`, { text });
  expect((await send("1 3 0 2")).errors).toBeUndefined();
  expect((await send("1 3 0 2\n".repeat(2 ** 18))).errors[0].message).toMatch(/limit is 500,000/);
});
