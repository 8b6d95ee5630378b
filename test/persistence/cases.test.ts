import { expect, test } from "vitest";
import { cases, faultsOf } from "./cases.ts";

test.each(cases)("$category in $path: $title", (each) => {
  expect(faultsOf(each)).toEqual([]);
});

test("there are as many look-alikes as positives", () => {
  const lookAlikes = cases.filter(({ category }) => category === "nothing");
  expect(lookAlikes.length).toBeGreaterThanOrEqual(cases.length - lookAlikes.length);
});
