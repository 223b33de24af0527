import fc from "fast-check";
import { problemFromText, problemToText } from "../../src/engine/queens/problem-text.js";
import { parseProblem } from "../../src/engine/queens/problem.js";
import { constrainedProblems, SEED } from "../support/problems.js";

const textOf = (input) => problemToText(parseProblem(input));

test("the order and repetition of squares make no new problem, and its text reads back", () => {
  fc.assert(
    fc.property(constrainedProblems(1, 12), (input) => {
      const blocked = [...input.blocked, ...input.blocked].reverse();
      expect(textOf({ ...input, blocked })).toBe(textOf(input));
      expect(problemFromText(textOf(input))).toEqual(parseProblem(input));
    }),
    { seed: SEED },
  );
});

test("the text leaves out defaults, and stays as released", () => {
  expect(textOf({ n: 8, queens: [], rules: "CLASSIC", fundamental: false })).toBe("8");
  expect(textOf({ n: 8, fundamental: true })).toBe("8;fundamental=1");
  expect(
    textOf({
      n: 2,
      queens: [{ row: 0, column: 1 }],
      blocked: [{ row: 1, column: 1 }],
      regions: ["xy", "yy"],
      rules: "NO_TOUCH",
    }),
  ).toBe("2;q=0.1;b=1.1;regions=AB,BB;rules=NO_TOUCH");
});

test("an emoji of two code points is one label, not two", () => {
  expect(() => parseProblem({ n: 2, regions: ["❤️", "❤️"] })).toThrow("has 1 character,");
});

test.each(["", "08", "8;q=", "8;q=9.9", "8;x=1", "8;rules=CLASSIC"])("%j is no problem", (text) => {
  expect(problemFromText(text)).toBeNull();
});

test.each([[["🟥🟦", "🟦🟦"]], [["❤️👩‍👩‍👧", "👩‍👩‍👧👩‍👩‍👧"]], [["<\0", "\0\0"]], [[";,", ",,"]]])(
  "any characters label regions: %j",
  (regions) => {
    expect(parseProblem({ n: 2, rules: "CLASSIC", regions }).regions).toEqual(["AB", "BB"]);
  },
);

test("regions need rules, but a stored text with none is still classic", () => {
  for (const rules of [undefined, null]) {
    expect(() => parseProblem({ n: 2, regions: ["AB", "BB"], rules })).toThrow(/NO_TOUCH.*CLASSIC/);
  }
  expect(problemFromText("2;regions=AB,BB")).toMatchObject({ rules: "CLASSIC" });
});
