// What a user of the explorer does and sees.

import fs from "node:fs";
import { accessibilityFaults } from "./browser.js";
import { eventually } from "./eventually.js";

export const TOKEN = "the-explorer-tests-token";
export const PUBLIC_SERVER = { QUEENSIDE_ADMIN_TOKEN: TOKEN, QUEENSIDE_THREADS: "1" };
export const PHONE = { viewport: { width: 360, height: 740 } };

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const field = (page, name) => page.getByRole("textbox", { name, exact: true });
export const square = (page, row, column) =>
  page.getByLabel(new RegExp(`^Row ${row}, column ${column}\\b`));
export const alert = (page, text) => page.getByRole("alert").filter({ hasText: text }).first();

export const press = (page, name) => button(page, name).click();
export const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();
export const choose = (page, name) => page.getByRole("radio", { name, exact: true }).click();

export const sees = (page, text) => page.getByText(text).first().waitFor();
export const losesSightOf = (page, text) => page.getByText(text).waitFor({ state: "detached" });
export const alerted = (page, text) => alert(page, text).waitFor();
export const seesBoard = (page, columns) =>
  page.getByLabel(`Queens in columns ${columns.join(", ")}`, { exact: true }).waitFor();
export const seesBoardOfSize = (page, n) =>
  page.getByLabel(new RegExp(`^Queens in columns (\\d+, ){${n - 1}}\\d+$`)).waitFor();

/** Key by key, as a person types, and then Enter. */
export async function enter(page, name, text) {
  await field(page, name).clear();
  await field(page, name).pressSequentially(text);
  await field(page, name).press("Enter");
}

export async function downloaded(page, name) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name }).click(),
  ]);
  return fs.readFileSync(await download.path(), "utf8");
}

export async function enterToken(page, token) {
  await page.getByRole("button", { name: /^Token/ }).click();
  await page.getByLabel("Admin token").fill(token);
  await press(page, "Save");
}

export async function check(page, text) {
  await page.getByLabel("Your answer").fill(text);
  await press(page, "Check");
}

/** The solution of a puzzle, with rows and columns from 1 as the Puzzle view numbers them. */
export async function solutionOf(server, args) {
  const { solution } = await server.get(
    `{ puzzle(kind: REGIONS, ${args}) { solution { columns } } }`,
  );
  return solution.columns.map((column, row) => [row + 1, column + 1]);
}

export async function expectUsable(page) {
  globalThis.expect(await accessibilityFaults(page)).toEqual([]);
  const overflow = await page.evaluate("document.documentElement.scrollWidth - innerWidth");
  globalThis.expect(overflow).toBe(0);
}

export async function expectOnScreen(page, locator) {
  // The view may still be putting a new element in the old one's place.
  await eventually(async function isOnScreen() {
    const box = await locator.boundingBox();
    return box && box.y >= 0 && box.y + box.height <= page.viewportSize().height;
  }, 10_000);
}
