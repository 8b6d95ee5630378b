import { expect, test } from "vitest";
import { safeguardFindings } from "../../src/rules/safeguards/findings.ts";
import { runRule } from "../support/change.ts";
import { rows, said, saidOfEdit, versions } from "./support.ts";

/** The deletions in a change, as their severity and message. */
async function deletions(edits: Record<string, string>) {
  const side = (index: 0 | 1) =>
    Object.fromEntries(Object.entries(edits).map(([path, edit]) => [path, versions(edit)[index] || null]));
  const before = Object.fromEntries(Object.entries(side(0)).filter(([, text]) => text !== null));
  const findings = await runRule((change) => safeguardFindings(change, undefined, "Tidies up."), before, side(1));
  return findings
    .filter(({ code }) => code === "safeguard/tests-deleted")
    .map(({ severity, undeclared, message }) => `${severity}${undeclared ? " undeclared" : ""} ${message}`);
}

const it = (title: string, call: string) => `it("${title}", () => {\n  expect(${call}).toBe(true);\n});\n`;
const KEPT = it("stays", "isOpen(shop)");
const CART = { "cart.test.ts": `${KEPT}[-${it("rounds", "roundPrice(cart)")}-]` };
const BODY = "{\n  return toCents(netPrice(cart), taxRate(cart), minorUnit(cart));\n}\n";
const ROUND = `export function roundPrice(cart) ${BODY}`;
const TOLD = "attention undeclared Deletes 1 test: `rounds`.";
const NOTED = "note Deletes 1 test along with the code under test: `rounds`.";

test.each(rows`
  a.ts ¦ export async function roundPrice(cart) {
  a.ts ¦ export const roundPrice = (cart) => {
  a.py ¦ def roundPrice(cart):
  a.go ¦ func (s *Shop) roundPrice(cart Cart) int {
  a.rs ¦ pub(crate) fn roundPrice(cart: &Cart) -> u32 {
  a.rb ¦ def self.roundPrice(cart)
  A.java ¦ public static List<Money> roundPrice(Cart cart) {
`)("%s: a test that goes with %j is only a note", async (path, opening) => {
  expect(await deletions({ ...CART, [path]: `start()\n[-${opening}\n  work()\n-]` })).toEqual([NOTED]);
});

test.each([
  ["stays", { "a.ts": `${ROUND}{+more();\n+}` }],
  ["only loses a caller", { "a.ts": "start();\n[-roundPrice(cart);\n-]" }],
  ["is renamed", { "a.ts": `export function [-roundPrice-]{+round+}(cart) {\n  work();\n}\n` }],
  ["moves", { "a.ts": `start();\n[-${ROUND}-]`, "b.ts": "{+export const roundPrice = other;\n+}" }],
  ["moves under another name", { "a.ts": `start();\n[-${ROUND}-]`, "b.ts": `{+function round(cart) ${BODY}+}` }],
  ["is replaced in place", { "a.ts": `[-${ROUND}-]{+function settle(cart, mode) {\n  return 0;\n}\n+}` }],
  ["is replaced by a method", { "a.ts": "[-  async roundPrice(a) {\n    work();\n-]{+  settle() {\n+}  }\n" }],
  ["is renamed and changed", { "a.ts": `[-${ROUND}-]{+export function settle(order) {\n  return order.sum;\n}\n+}` }],
  ["moves to a method of its name", { "a.ts": `start();\n[-${ROUND}-]`, "b.ts": "{+  roundPrice(up) {\n+}" }],
  [
    "is renamed in a change that removes much else",
    { "a.ts": `function [-roundPrice-]{+settle+}(cart) {\n}\n[-${"draw(rounds);\n".repeat(9)}-]` },
  ],
  ["is only spoken of in prose that goes", { "notes.md": `Notes\n[-${ROUND}-]` }],
  ["is replaced in another file", { "a.ts": `[-${ROUND}-]`, "b.ts": "{+export function settle(cart) {\n}\n+}" }],
  [
    "loses its callers to a new function",
    {
      "a.ts": `[-${ROUND}-]`,
      "b.ts": "{+const settle = () => 0;\n+}",
      "c.ts": "pay([-roundPrice-]{+settle+}(cart));\n",
    },
  ],
  [
    "gives way in a caller that is rewritten",
    {
      "a.ts": `[-${ROUND}-]`,
      "b.ts": "{+export function settle(order, mode) {\n}\n+}",
      "c.ts": "[-pay(carts.map(roundPrice));-]{+const total = settle(order, UP);+}\n",
    },
  ],
  ["gives way to a like name", { "a.ts": `[-${ROUND}-]`, "b.ts": "{+function priceToRound() {}\n+}" }],
  ["loses one of two overloads", { "a.ts": `function roundPrice(a, b);\n[-${ROUND}-]` }],
  ["is a helper of the tests", { "test/helpers.ts": `start();\n[-${ROUND}-]` }],
])("a deleted test is told when the code that it used %s", async (_, code) => {
  expect(await deletions({ ...CART, ...code })).toEqual([TOLD]);
});

test.each(["roundPrice", "settle"])("a source file is not gone while %s takes over elsewhere", async (name) => {
  const edits = {
    "cart.ts": `[-${ROUND}-]`,
    "cart.test.ts": `[-${it("rounds", "subject()")}-]`,
    "till.ts": `start();\n{+export function ${name}(cart) {\n  return 0;\n}\n+}`,
  };
  expect(await deletions(edits)).toEqual([TOLD]);
});

test("a test of replaced code does not go with its neighbour's", async () => {
  const edits = {
    "cart.test.ts": `[-${it("rounds", "roundPrice(cart)")}${it("taxes", "addTax(cart)")}-]`,
    "a.ts": `start();\n[-${ROUND}-]`,
    "b.ts": "[-function addTax(cart) {\n  return levy(cart);\n-]{+function withTax(cart) {\n  return cart;\n+}}\n",
  };
  expect(await deletions(edits)).toEqual(["attention undeclared Deletes 1 test: `taxes`.", NOTED]);
});

test.each(["close", "_set_up"])("the name %s is no sign, since anything may have it", async (name) => {
  const edits = { "a.test.ts": `${KEPT}[-${it("rounds", `socket.${name}()`)}-]` };
  expect(await deletions({ ...edits, "a.ts": `start();\n[-function ${name}() {\n}\n-]` })).toEqual([TOLD]);
});

test("tests of code that stays are told apart from those that go with theirs", async () => {
  const others = it("taxes", "addTax(cart)") + it("ships", "addPostage(cart)");
  const edits = {
    "cart.test.ts": `[-${it("rounds", "roundPrice(cart)")}${others}-]`,
    "a.ts": `start();\n[-${ROUND}-]`,
  };
  expect(await deletions(edits)).toEqual(["attention undeclared Deletes 2 tests: `taxes`, `ships`.", NOTED]);
});

test.each([
  ["src/shop/cart.ts", "test/shop/cart.test.ts", NOTED],
  ["src/ui/price-tag.ts", "test/price-tag.spec.ts", NOTED],
  ["src/shop/index.ts", "src/bank/index.test.ts", TOLD],
  ["src/shop/cart.ts", "src/shop/till.test.ts", TOLD],
])("%s is deleted with %s", async (source, path, expected) => {
  const edits = { [source]: "[-export default 1;\n-]", [path]: `[-${it("rounds", "subject()")}-]` };
  expect(await deletions(edits)).toEqual([expected]);
});

test.each(rows`
  a.test.ts ¦ [-it("one", () => {⏎  expect(parse("1s")).toBe(1000);⏎});⏎it("two", () => {⏎  expect(parse("2m")).toBe(120000);⏎});-]{+it.each([⏎  ["1s", 1000],⏎  ["2m", 120000],⏎])("parses %s", (text, ms) => {⏎  expect(parse(text)).toBe(ms);⏎});+} ¦ -
  a.test.ts ¦ [-it("one", () => {⏎  expect(parse("1s")).toBe(1000);⏎});⏎it("two", () => {⏎  expect(parse("2m")).toBe(120000);⏎});⏎it("three", () => {⏎  expect(parse("x")).toBe(-7);⏎});-]{+it.each([⏎  ["1s", 1000],⏎])("parses %s", (text, ms) => {⏎  expect(parse(text)).toBe(ms);⏎});+} ¦ Deletes 2 tests
  test_a.py ¦ @pytest.mark.parametrize("text,ms", [⏎    ("1s", 1000),⏎{+    ("2m", 120000),⏎+}])⏎def test_parses(text, ms):⏎    assert parse(text) == ms⏎[-def test_minutes():⏎    assert parse('2m') == 120000⏎-] ¦ -
  test_a.py ¦ def test_parses():⏎{+    warm("2m", 120000)⏎+}    assert parse("1s")⏎[-def test_minutes():⏎    assert parse("2m") == 120000⏎-] ¦ test_minutes
  a_test.go ¦ func TestA(t *testing.T) {⏎  tests := []row{⏎{+    {name: "no input", want: nil},⏎+}  }⏎  for _, tc := range tests {⏎    t.Run(tc.name, func(t *testing.T) {⏎      check(t, tc.want)⏎    })⏎  }⏎[-  t.Run("no input", func(t *testing.T) {⏎    check(t, nil)⏎  })⏎-]} ¦ -
  a.test.ts ¦ start();⏎[-it("one", () => {⏎  expect(parse("1s")).toBe(1000);⏎});-]{+it.todo("one");+} ¦ one
  a.test.ts ¦ it.each(rows)("a", run);⏎{+// +}it("one", () => {⏎{+// +}  expect(parse("1s")).toBe(1000);⏎{+// +}}); ¦ one
  a_test.go ¦ func TestA(t *testing.T) {⏎  tests := []row{⏎{+    {name: "no input", want: nil},⏎+}  }⏎[-  t.Run("no input", func(t *testing.T) {⏎    check(t, nil)⏎  })⏎-]} ¦ no input
  ATests.cs ¦ [Theory]⏎[InlineData("1s", 1000)]⏎{+[InlineData("2m", 120000)]⏎+}public void Parses(string text, int ms)⏎{⏎  Assert.Equal(ms, Parse(text));⏎}⏎[-[Fact]⏎public void Minutes()⏎{⏎  Assert.Equal(120000, Parse("2m"));⏎}⏎-] ¦ -
`)("%s: in %j, what is not folded into a table is %s", async (path, edit, expected) => {
  const told = (await deletions({ [path]: edit })).filter((message) => !message.startsWith("note"));
  expect(told.join() || "-").toContain(expected);
  expect(told).toHaveLength(expected === "-" ? 0 : 1);
});

const EXPIRED = (assertion: string) => `[-it("expired", () => {\n  ${assertion};\n});\n-]`;
const table = (row: string, callee: string) =>
  `it.each([\n  [2, 3],\n{+  ${row},\n+}])("holds for %s", (a, b) => {\n  expect(${callee}(a)).toBe(b);\n});\n`;

test.each(rows`
  expect(authorize(old).length).toBe(0) ¦ [0, 1] ¦ next
  expect(authorize(1)).toBe(0) ¦ [1, 0] ¦ authorize
  expect(authorize(old)).toBe(401) ¦ [fresh, 401] ¦ authorize
  expect(authorize("old")).toBe(401) ¦ ["old", 401] ¦ next
  expect(authorize(tokenOf("old"))).toBe(401) ¦ ["old", 401] ¦ tokenOf
  expect(authorize(old)).toBe(401) ¦ ["expired", 7] ¦ next
`)("%s does not live on as the row %s of a table that calls %s", async (assertion, row, callee) => {
  const edit = table(row, callee) + it("admits", "authorize(fresh)") + EXPIRED(assertion);
  expect(await deletions({ "a.test.ts": edit })).toEqual(["attention undeclared Deletes 1 test: `expired`."]);
});

test.each(['"expired"', '["old", 401]'])("%s is no row in an array beside a table", async (row) => {
  const beside = `${versions(table("[4, 5]", "authorize"))[1]}const states = [\n{+  ${row},\n+}];\n`;
  expect(await deletions({ "a.test.ts": beside + EXPIRED('expect(authorize("old")).toBe(401)') })).toEqual([
    "attention undeclared Deletes 1 test: `expired`.",
  ]);
});

test.each(['["expired", 7]', '["old", 401]'])("a test that becomes the row %s is a note", async (row) => {
  const edit = table(row, "authorize") + EXPIRED('expect(authorize("old")).toBe(401)');
  expect(await deletions({ "a.test.ts": edit })).toEqual([
    "note Deletes 1 test whose cases another test has: `expired`.",
  ]);
});

test("of new tests that are alike, each old one lives on in the nearest", async () => {
  const body = (last: string) =>
    `  const shop = openShop();\n  const cart = shop.fill();\n  ${last}(shop, cart);\n});\n`;
  const plain = (title: string) => `it("${title}", () => {\n  const shop = openShop();\n  verifyEmpty(shop);\n});\n`;
  const emptying = body("verifyPaid").replace("});", "  verifyEmpty(shop);\n});");
  const edits = {
    "a.test.ts": `[-it("a", () => {\n${body("verifySent")}${plain("b")}-]`,
    "b.test.ts": `${KEPT}{+it("c", () => {\n${emptying}it("d", () => {\n${body("verifySent")}+}`,
  };
  expect(await deletions(edits)).toEqual([]);
});

test("titles that are edited in place are no deletion, whichever of them are alike", async () => {
  const steps = (name: string) => `  ${name}First();\n  ${name}Second();\n  ${name}Third();\n  ${name}Fourth();\n`;
  const one = (title: string, name: string) => `it("${title}", () => {\n${steps(name).repeat(2)}});\n`;
  const edit =
    one("[-refuses an empty cart at checkout-]{+takes no payment+}", "pay") +
    one("[-ships nothing-]{+refuses an empty cart at dispatch+}", "ship");
  expect(await deletions({ "a.test.ts": edit })).toEqual([]);
});

test("skips that are only wrapped anew are not new, in however many files", async () => {
  const wrapped = (title: string) =>
    `test.runIf(online)({+\n  +}"${title}",[- -]{+\n  +}async () => {\n  run();\n});\n`;
  const moved = `test.runIf(online)(\n  "c",\n  run,\n);\n`;
  const [a, b] = [versions(wrapped("a")), versions(`[-${moved}-]${KEPT}${KEPT}${wrapped("b")}{+${moved}+}`)];
  const findings = await runRule(
    safeguardFindings,
    { "a.test.ts": a[0], "b.test.ts": b[0] },
    { "a.test.ts": a[1], "b.test.ts": b[1] },
  );
  expect(findings).toEqual([]);
});

test("a wrapped skip is shown with its reason", async () => {
  const edit = 'def test_a():\n{+    pytest.skip(\n        "flaky"\n    )\n+}    run()\n';
  expect(await saidOfEdit("tests-skipped", "test_a.py", edit)).toBe('Adds 1 skip: `pytest.skip("flaky")`.');
});

const LOST = `[-${it("rounds", 'roundPrice(cartOf("0.005"), halfEven)')}-]${KEPT}`;
const ANEW = it("settles a tie", 'roundPrice(cartOf("0.015"), halfEven).isExact');

test("a test that is written anew in another file is only a note", async () => {
  expect(await deletions({ "a.test.ts": LOST, "b.test.ts": `{+${ANEW}+}` })).toEqual([
    "note Deletes 1 test and adds others in their place: `rounds`.",
  ]);
});

test("new tests of something else do not excuse a deletion", async () => {
  const others = it("taxes", "addTax(order)") + it("ships", "addPostage(order)");
  expect(await deletions({ "a.test.ts": LOST, "b.test.ts": `{+${others}+}` })).toEqual([TOLD]);
});

test("nothing counts as written anew while the suite shrinks", async () => {
  const edits = { "a.test.ts": LOST, "b.test.ts": `{+${ANEW}+}`, "c.test.ts": `${KEPT}[-${it("ships", "post(it)")}-]` };
  expect(await deletions(edits)).toEqual([expect.stringMatching(/^attention undeclared Deletes 2 tests/)]);
});

test("a test of one line goes with the code that it calls", async () => {
  const edit = `${KEPT}[-it("rounds", () => expect(roundPrice(cart)).toBe(3));\n-]`;
  expect(await deletions({ "cart.test.ts": edit, "a.ts": `start();\n[-${ROUND}-]` })).toEqual([NOTED]);
  expect(await deletions({ "cart.test.ts": edit })).toEqual([TOLD]);
});

test("a Rust test that moves and becomes visible to its crate is not deleted", async () => {
  const edits = {
    "src/a.rs": "use a;\n[-#[test]\nfn rounds() {}\n-]",
    "src/b.rs": "use b;\n{+#[test]\npub(crate) fn rounds() {}\n+}",
  };
  expect(await deletions(edits)).toEqual([]);
});

test("a test of a function's successor does not stand for the old one's others", async () => {
  const edits = {
    "cart.test.ts": `${KEPT}[-${it("rounds", "roundPrice(cart)")}-]`,
    "a.ts": `[-${ROUND}-]{+export function settleOrder(order, mode) {\n  return 0;\n}\n+}`,
    "b.test.ts": `{+${it("pays", "settleOrder(order, up)")}+}`,
  };
  expect(await deletions(edits)).toEqual([TOLD]);
});

test.each(rows`
  wraps a gift ¦ total({ giftWrap: true }) ¦ interface Order {⏎[-  giftWrap?: boolean;⏎-]}⏎{+more();⏎more();+} ¦ note
  adds up ¦ total({ giftWrap: true }) ¦ interface Order {⏎[-  giftWrap?: boolean;⏎-]}⏎{+more();⏎more();+} ¦ attention
  wraps a gift ¦ total({ giftWrap: true }) ¦ interface Order {⏎  [-giftWrap-]{+present+}?: boolean;⏎} ¦ attention
  wraps a gift ¦ total(cart, giftWrap) ¦ function total(cart[-, giftWrap-]) {⏎} ¦ note
  wraps a gift ¦ total(cart, giftWrap) ¦ function total(cart, [-giftWrap-]{+present+}) {⏎} ¦ attention
  stops ¦ size(cart) <= MAX_ITEMS ¦ start();⏎[-const MAX_ITEMS = 9;⏎-] ¦ note
  stops ¦ size(cart) <= MAX_ITEMS ¦ const MAX_ITEMS = [-9-]{+90+}; ¦ attention
  stops ¦ size(cart) <= MAX_ITEMS ¦ const [-MAX_ITEMS-]{+CEILING+} = 9; ¦ attention
  stops ¦ size(cart) <= MAX_ITEMS ¦ [-const MAX_ITEMS = 9;⏎-]start();⏎{+const CEILING = 9;+} ¦ attention
  goes on ¦ run("--keep-going") ¦ start();⏎[-flags.add("--keep-going");⏎-] ¦ note
  goes on ¦ run("--keep-going") ¦ flags.add("[---keep-going-]{+--resume+}"); ¦ attention
  lists ¦ get("/api/coupons") ¦ start();⏎[-app.get("/api/coupons", list);⏎-] ¦ note
  lists ¦ get("/api/coupons") ¦ [-app.get("/api/coupons", list);⏎-]start();⏎{+routes.push(["/api/coupons", list]);+} ¦ attention
  takes a coupon ¦ total({ coupon }) ¦ start();⏎[-if (order.coupon) sum -= 5;⏎-] ¦ note
  takes a coupon ¦ coupon(order) ¦ [-function coupon(order) {⏎  return order.sum - 5;⏎}⏎-]start();⏎{+const rebate = (order) => order.sum - 5;+} ¦ attention
  pays ¦ pay("no card is given") ¦ [-check(a);⏎check(b);⏎if (!card) warn("no card is given");-]{+need(card, "Pay first");+} ¦ attention
  takes a coupon ¦ total(order) ¦ start();⏎[-if (order.coupon) sum -= 5;⏎-] ¦ attention
  takes a coupon ¦ total({ coupon }) ¦ if (order.[-coupon-]{+voucher+}) sum -= 5; ¦ attention
  takes a coupon ¦ total({ coupon }) ¦ [-if (order.coupon) sum -= 5;⏎-]start();⏎{+sum -= rebate(order);⏎round(sum);+} ¦ attention
  takes a coupon ¦ total({ coupon }) ¦ start();⏎[-// A coupon is taken here.⏎-] ¦ attention
  lists ¦ get("/api/coupons") ¦ start();⏎[-fetch("/api/coupons");⏎-] ¦ attention
  rejects a stranger ¦ get("/api/coupons") ¦ start();⏎[-client.get("/api/coupons");⏎-] ¦ attention
  takes a coupon ¦ total({ coupon }) ¦ start();⏎[-console.log("coupon", order);⏎-] ¦ attention
  rejects a coupon ¦ total({ coupon }) ¦ start();⏎[-if (order.coupon) return null;⏎-] ¦ attention
`)("the test %j of %s, with the source %j", async (...[title, call, code, severity]: string[]) => {
  const edits = { "b.test.ts": `${KEPT}[-${it(title!, call!)}-]`, "a.ts": code! };
  expect(await deletions(edits)).toEqual([expect.stringMatching(`^${severity} `)]);
});

test("a guard does not go with its file merely because the other test there does", async () => {
  const tests = it("rounds", "roundPrice(cart)") + it("rejects a stranger", "signIn(nobody)");
  expect(await deletions({ "b.test.ts": `[-${tests}-]`, "a.ts": `start();\n[-${ROUND}-]` })).toEqual([
    "attention undeclared Deletes 1 test: `rejects a stranger`.",
    NOTED,
  ]);
});

test("among very many new definitions, none that is removed counts as lost", async () => {
  const fresh = Array.from({ length: 501 }, (_, at) => `function part${at}() {\n}\n`).join("");
  expect(await deletions({ ...CART, "a.ts": `start();\n[-${ROUND}-]`, "b.ts": `{+${fresh}+}` })).toEqual([TOLD]);
});

test("a name is not gone while another test in the file uses it", async () => {
  const edit = `${it("rounds up", "roundPrice(half)")}${KEPT.repeat(3)}[-${it("rounds", "roundPrice(cart)")}-]`;
  expect(await deletions({ "cart.test.ts": edit, "a.ts": `start();\n[-${ROUND}-]` })).toEqual([TOLD]);
});

test("a test of a renamed function does not go with another name that it uses", async () => {
  const edits = {
    "b.test.ts": `${KEPT}[-${it("rounds", "roundPrice(emptyCart())")}-]`,
    "a.ts": "function [-roundPrice-]{+settle+}(cart) {\n}\n[-function emptyCart() {\n  return [];\n}\n-]",
  };
  expect(await deletions(edits)).toEqual([TOLD]);
});

test("a Rust test's own helper is not the code under test", async () => {
  const tests =
    "#[cfg(test)]\nmod tests {\n[-  fn full_cart() {\n    fill();\n  }\n  #[test]\n  fn rounds() {\n    assert!(full_cart());\n  }\n-]}\n";
  expect(await deletions({ "src/a.rs": `fn round() {}\n${tests}` })).toEqual([TOLD]);
});

test("tests that guard something are named first", async () => {
  const all = ["lists", "sorts", "pages", "rejects a forged token"].map((title) => it(title, `run("${title}")`));
  expect(await deletions({ "a.test.ts": `${KEPT}[-${all.join("")}-]` })).toEqual([
    "attention undeclared Deletes 4 tests: `rejects a forged token`, `lists`, `sorts` and 1 more.",
  ]);
});

test("where fewer tests of something else take their place, all the old ones are counted", async () => {
  const edit = `${KEPT}[-${it("lists", "list(a)")}${it("sorts", "sort(b)")}-]{+${it("ships", "ship(c)")}+}`;
  expect(await deletions({ "a.test.ts": edit })).toEqual(["attention undeclared Deletes 2 tests: `lists`, `sorts`."]);
});

test("of two tests with one title, the one that goes is the one that is judged", async () => {
  const edit = `[-${it("rounds", "roundPrice(cart)")}-]${KEPT.repeat(3)}${it("rounds", "roundTax(cart)")}`;
  expect(await deletions({ "b.test.ts": edit, "a.ts": `start();\n[-${ROUND}-]` })).toEqual([NOTED]);
});

test.each([
  ['expect(parse("2m")).toBe(120)', "note Deletes 1 test whose cases another test has: `rounds`."],
  ['expect(parse("2m")).toBe(121)', TOLD],
  ['expect(format("2m")).toBe(120)', TOLD],
])("a test goes, and its neighbour gains %s", async (step, expected) => {
  const edit = `it("parses", () => {\n  expect(parse("1s")).toBe(1);\n{+  ${step};\n+}});\n${KEPT.repeat(3)}[-it("rounds", () => {\n  expect(parse("2m")).toBe(120);\n});\n-]`;
  expect(await deletions({ "a.test.ts": edit })).toEqual([expected]);
});

test("a test that differs from another only inside a long string is no copy of it", async () => {
  const one = (title: string, text: string) =>
    `it("${title}", () => {\n  const page = \`\n    ${text}\n  \`;\n  expect(lint(page)).toEqual([]);\n});\n`;
  expect(await deletions({ "a.test.ts": `${one("sums", "<b>")}${KEPT}[-${one("rounds", "<i>")}-]` })).toEqual([TOLD]);
});

test.each([
  ['[-if (!card) throw new Error("a card is needed here");\n-]', "note"],
  ['if (!card) throw new Error("[-a card is needed here-]{+please give a card+}");\n', "attention"],
  ['[-warn("a card is needed here");\n-]{+fail(`a card is needed here`);\n+}', "attention"],
  ['if (!card) throw new Error([-"a card is needed here"-]{+MESSAGES.card+});\n', "attention"],
  ['[-if (!card) throw new Error("a card is needed here");\n-]go();\n{+say("Needed here is a card");\n+}', "attention"],
  ['[-if (!till) throw new Error("a till is needed here");\n-]', "attention"],
])("with the source %j, a test of its message is of severity %s", async (code, severity) => {
  const test = it("refuses", 'expect(pay).toThrow("card is needed")');
  const edits = { "a.test.ts": `${KEPT}[-${test}-]`, "a.ts": `start();\n${code}` };
  expect(await deletions(edits)).toEqual([expect.stringMatching(`^${severity} `)]);
});

test("a test does not go with an import of a package that it mocks", async () => {
  const edits = {
    "a.test.ts": `${KEPT}[-${it("routes", 'vi.mock("react-router-dom")')}-]`,
    "a.ts": '[-import "react-router-dom";\n-]start();\n',
  };
  expect(await deletions(edits)).toEqual([expect.stringMatching("^attention ")]);
});

test.each([
  ["cart.test.ts", "close(1)", NOTED],
  ["cart.test.ts", "cart.close(1)", NOTED],
  ["cart.test.ts", "socket.close(1)", TOLD],
  ["till.test.ts", "close(1)", TOLD],
])("a test in %s calls %s, and cart.ts loses its close", async (path, call, expected) => {
  const edits = { [path]: `${KEPT}[-${it("rounds", call)}-]`, "cart.ts": "start();\n[-function close() {\n}\n-]" };
  expect(await deletions(edits)).toEqual([expected]);
});

test.each([
  ["fill(cart, 3)", "note Deletes 1 test whose cases another test has: `rounds`."],
  ["fill(cart, 4)", TOLD],
])("beside a test that fills with 3, one that does %s goes", async (step, expected) => {
  const one = (title: string, first: string) =>
    `it("${title}", () => {\n  ${first};\n  expect(cart.sum).toBe(9);\n});\n`;
  const edit = `${one("sums", "fill(cart, 3)")}${KEPT}[-${one("rounds", step)}-]`;
  expect(await deletions({ "a.test.ts": edit })).toEqual([expected]);
});

test("a test is told however many in its file go with their code", async () => {
  const orphans = Array.from({ length: 9 }, (_, at) => it(`rounds ${at}`, `roundPrice(${at})`)).join("");
  const edits = { "b.test.ts": `${KEPT}[-${orphans}${it("ties", "tie()")}-]`, "a.ts": `start();\n[-${ROUND}-]` };
  expect(await deletions(edits)).toContain("attention undeclared Deletes 1 test: `ties`.");
});

test("a Swift test may have a sentence for its name", async () => {
  const edit = "struct A {\n[-    @Test\n    func `rounds a tie`() {\n        #expect(round(1) == 1)\n    }\n-]}\n";
  expect(await saidOfEdit("tests-deleted", "Tests/ATests.swift", edit)).toBe("Deletes 1 test: `rounds a tie`.");
});

test("a skip that one file's test loses does not excuse the same words on another's", async () => {
  const skippable = (skip: string) => `def test_a():\n${skip}    run()\n`;
  const [plain, skipped] = [skippable(""), skippable('    pytest.skip("for now")\n')];
  const told = await said(
    "tests-skipped",
    { "test_a.py": skipped, "test_b.py": plain },
    { "test_a.py": plain, "test_b.py": skipped },
  );
  expect(told).toContain("Adds 1 skip");
});

test.each(rows`
  a_test.go ¦ func TestA(t *testing.T) {⏎{+  testutil.SkipFlaky(t)⏎+}  run()⏎}
  ATest.java ¦ @Test⏎void pays() {⏎{+  Assume.assumeNoException(e);⏎+}  run();⏎}
  ATests.cs ¦ [Fact]⏎public void Pays()⏎{⏎{+  Skip.If(isPrivate, "private");⏎+}  Run();⏎}
  a.spec.ts ¦ [-base-]{+base.fixme+}("pays", async () => {⏎  await run();⏎});
  a.feature ¦ Feature: Cart⏎{+  @skipped⏎+}  Scenario: Pay
  test_a.py ¦ @pytest.mark.skipif([-WIN, reason="a")-]{+⏎    WIN or MAC,⏎    reason="a",⏎)+}⏎def test_a():⏎    run()
`)("in %s, %j skips more", async (path, edit) => {
  expect(await saidOfEdit("tests-skipped", path, edit)).toContain("Adds 1 skip");
});

test.each([
  ["a short value", "", '"-0"'],
  ["its set-up", "beforeEach(() => reset());\n", '"1"'],
])("a test that differs from another by %s is no copy of it", async (_, scene, value) => {
  const one = (title: string, input: string) =>
    `it("${title}", () => {\n  const parsed = parse(\n    ${input},\n  );\n  expect(parsed).toBeNull();\n});\n`;
  const edit = `${one("sums", '"1"')}${KEPT}[-${scene}${one("rounds", value)}-]`;
  expect(await deletions({ "a.test.ts": edit })).toEqual([TOLD]);
});

test("a file of tests that stays does not go with code that only spoke of its subject", async () => {
  const edits = { ...CART, "legacy.ts": `[-${"draw(cart.items);\n".repeat(55)}-]` };
  expect(await deletions(edits)).toEqual([TOLD]);
});

test("a new Go test may ask a helper whether to skip", async () => {
  const edit = "package a\n{+func TestA(t *testing.T) {\n  skipSyncOnWindows(t)\n  run()\n}\n+}";
  expect(await saidOfEdit("tests-skipped", "a_test.go", edit)).toBe("");
});

test.each(rows`
  a_test.go ¦ func TestA(t *testing.T) {⏎{+  p.skipWhitespace(t)⏎+}  run()⏎}
  a.test.ts ¦ it("lists", () => {⏎{+  todos.fixme("x");⏎+}  run();⏎});
`)("in %s, %j skips nothing", async (path, edit) => {
  expect(await saidOfEdit("tests-skipped", path, edit)).toBe("");
});

test.each([
  ["only its caller", '[-import { giftNote } from "./b";\n-]start();\n[-giftNote(order);\n-]'],
  ["its name", "interface Order {\n  [-giftNote-]{+note+}: string;\n}\nprint(order.[-giftNote-]{+note+});\n"],
])("a test is told when what it uses loses %s", async (_, code) => {
  const edits = { "b.test.ts": `${KEPT}[-${it("rounds", "order.giftNote")}-]`, "a.ts": code };
  expect(await deletions(edits)).toEqual([TOLD]);
});
