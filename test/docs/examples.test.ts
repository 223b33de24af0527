import fs from "node:fs";
import { LIMITS } from "../../src/api/guard/limits.js";
import { readSettings, SETTINGS } from "../../src/server/settings.js";
import { useServer } from "../support/server.js";

const server = useServer();

const read = (file) => fs.readFileSync(file, "utf8");
const PAGES = [
  "README.md",
  "CHANGELOG.md",
  ...fs.readdirSync("docs").map((name) => `docs/${name}`),
].filter((name) => name.endsWith(".md"));

/** A GraphQL block, and the JSON block straight after it, if there is one. */
const EXAMPLE = /```graphql\n([^`]*)```(?:\n\n```json\n([^`]*)```)?/g;

const examples = PAGES.flatMap((page) =>
  [...read(page).matchAll(EXAMPLE)].map(([, query, reply], index) => [
    page,
    index + 1,
    query,
    reply,
  ]),
);

test.each(examples)("%s: example %i runs", async (_page, _number, query, reply) => {
  const { id } = await server.solve({ n: 6 });
  const variables = query.includes("$id") ? { id } : {};
  // Some subscriptions never end, so the first event stands for all.
  const events = /^subscription/m.test(query) && server.subscribe(query, variables);
  const result = events ? (await events.next()).value : await server.send(query, variables);
  if (events) await events.return();
  expect(result).toEqual(reply ? JSON.parse(reply) : { data: expect.any(Object) });
});

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (file) =>
  (read(file).match(/^#+ .*/gm) ?? []).map((heading) =>
    heading
      .toLowerCase()
      .replace(/^#+ |[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.each(PAGES)("the links of %s lead somewhere", (page) => {
  const base = new URL(`../../${page}`, import.meta.url);
  const links = [...read(page).matchAll(/\]\((?!https?:)([^)]+)/g)].map(([, link]) => link);
  const isBroken = (link) => {
    const url = new URL(link, base);
    return !fs.existsSync(url) || (url.hash && !anchorsOf(url).includes(url.hash.slice(1)));
  };
  expect(links.filter(isBroken)).toEqual([]);
});

test("the README lists every page", () => {
  expect(PAGES.slice(1).filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
});

test("docs/settings.md has every setting, with its default", () => {
  const rows = read("docs/settings.md").match(/^\| `[A-Z_]+`.*/gm);
  const cells = new Map(
    rows.map((row) => [/\w+/.exec(row)[0], row.split("|").map((cell) => cell.trim())]),
  );
  expect([...cells.keys()].sort()).toEqual(Object.keys(SETTINGS.shape).sort());
  for (const [name, value] of Object.entries(readSettings({}, {}))) {
    if (name !== "QUEENSIDE_THREADS") expect(cells.get(name)).toContain(String(value));
  }
});

test("docs/limits.md has every fixed limit", () => {
  const table = read("docs/limits.md").split("## Operations")[1];
  const values = [...table.matchAll(/\| ([\d,]+) +\|/g)].map(([, value]) =>
    value.replaceAll(",", ""),
  );
  expect(values.slice(0, Object.keys(LIMITS).length)).toEqual(Object.values(LIMITS).map(String));
});
