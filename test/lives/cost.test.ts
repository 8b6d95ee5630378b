import { expect, test } from "vitest";
import { onePush } from "./one-push.ts";

for (const wiring of ["default", "private"] as const) {
  for (const [approval, verdict] of [
    [undefined, "ready"],
    ["before", "promoted"],
  ] as const) {
    test(`${wiring} wiring: a push that ends ${verdict} costs 15 requests of each API at most`, async () => {
      const { rest, graphql, status } = await onePush({ wiring, approval, otherPulls: 300 });
      expect(status?.description).toMatch(new RegExp(`^${verdict}`));
      expect(Math.max(rest, graphql)).toBeLessThanOrEqual(15);
    });
  }
}

test("the cost does not grow with the number of open PRs", async () => {
  const [few, many] = await Promise.all(
    [101, 600].map((otherPulls) => onePush({ wiring: "private", approval: "during", otherPulls })),
  );
  expect(many!.routes.toSorted()).toEqual(few!.routes.toSorted());
});
