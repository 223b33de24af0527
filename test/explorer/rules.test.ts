// Toroidal boards and superqueens, in each view that offers them.

import { describeInBrowser, useBrowser } from "../support/browser.js";
import { choose, enter, press, sees, seesBoard, square } from "../support/explorer.js";
import { useServer } from "../support/server.js";

/** Whether the drawn attacks pass through each point, given as a square's row and column. */
const passesThrough = (page, ...points) =>
  page
    .locator(".attacks path")
    .last()
    .evaluate(
      (path, points) =>
        points.map(([row, column]) => path.isPointInStroke({ x: column + 0.5, y: row + 0.5 })),
      points,
    );

describeInBrowser("the rules in the explorer", () => {
  const server = useServer({ QUEENSIDE_THREADS: "1" });
  const open = useBrowser(server);

  test("Solve lists their boards, shows their attacks, and knows their sizes", async () => {
    const page = await open("/");
    const attacked = () => page.locator(".rules .attacked").count();
    await choose(page, "Toroidal");
    await sees(page, "neither 2 nor 3 divides, such as 7.");
    expect(await attacked()).toBe(25);
    await press(page, "Smaller");
    await seesBoard(page, [0, 2, 4, 6, 1, 3, 5]);
    await sees(page, /^of 28$/);

    await enter(page, "Size", "997");
    await choose(page, "Superqueen");
    await sees(page, "The size is now 64");
    expect(await attacked()).toBe(31);
    await enter(page, "Size", "10");
    await sees(page, /^of 4$/);
  });

  test("Place draws a diagonal around the edge, and a knight's move", async () => {
    const page = await open("/?view=place&problem=7;q=0.5,3.1");
    await sees(page, "2 of 7");
    await choose(page, "Toroidal");
    await sees(page, "1 conflict");
    expect(await passesThrough(page, [1, 6], [2, 0], [1.5, 3])).toEqual([true, true, false]);

    await choose(page, "Superqueen");
    await enter(page, "Size", "10");
    await square(page, 2, 6).click();
    await sees(page, "1 conflict");
    expect(await passesThrough(page, [1, 5], [2, 5], [1, 5.5])).toEqual([true, true, false]);
  });

  test("Learn says which attack rejects a square, and keeps the sets that the rules need", async () => {
    const page = await open("/?view=learn&n=5&step=4");
    await sees(page, "No queen attacks row 1, column 2");
    await choose(page, "Superqueen");
    for (let step = 0; step < 4; step++) await press(page, "Step");
    await sees(page, "attacks row 1, column 2 by a knight’s move.");

    await page.goto("/?view=learn&n=4&rules=TOROIDAL&step=10");
    await sees(page, "attacks row 1, column 3 along a diagonal that wraps around.");
    await sees(page, "1+3≡0");
    expect(await page.locator("tr:has(mark) th").allTextContents()).toEqual(["row + column"]);
  });
});
