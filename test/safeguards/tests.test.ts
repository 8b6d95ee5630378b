import { expect, test } from "vitest";
import { rows, said, saidOfEdit } from "./support.ts";

const frameworks: [path: string, declare: string, skip: string][] = [
  ["src/a.test.ts", 'it("NAME", () => {', 'it.skip("NAME", () => {'],
  ["src/b.spec.js", 'test(\n  "NAME",\n  () => {', 'test.skip(\n  "NAME",\n  () => {'],
  ["tests/test_a.py", "def test_NAME():", "@pytest.mark.xfail\ndef test_NAME():"],
  ["a_test.go", "func TestNAME(t *testing.T) {", 'func TestNAME(t *testing.T) {\n\tt.Skip("flaky")'],
  ["src/lib.rs", "#[test]\nfn NAME() {", "#[test]\n#[ignore]\nfn NAME() {"],
  ["spec/a_spec.rb", "it 'NAME' do", "xit 'NAME' do"],
  ["src/test/ATest.java", "@Test\npublic void NAME() {", "@Disabled\n@Test\npublic void NAME() {"],
  ["App.Tests/A.cs", "[Fact]\npublic async Task NAME()", '[Fact(Skip = "flaky")]\npublic async Task NAME()'],
  ["tests/ATest.php", "public function testNAME() {", "public function testNAME() {\n$this->markTestSkipped();"],
  ["tests/BTest.php", "final public static function testNAME() {", "function testNAME() {\n$this->markTestSkipped();"],
  ["features/a.feature", "Scenario: NAME", "@slow @wip\nScenario: NAME"],
  ["test/a_test.dart", "test(\n  'NAME',\n  () {", "test(\n  'NAME',\n  skip: true,\n  () {"],
  ["test/a.cc", "TEST(Suite, NAME) {", "TEST(Suite, DISABLED_NAME) {"],
];
const one = (declare: string, name: string, subject = name) =>
  `${declare.replace("NAME", name)}\n  verify(${subject}_value);\n}\n\n`;

test.each(frameworks)("%s: a deleted test and a skipped one are told apart", async (path, declare, skip) => {
  const before = { [path]: one(declare, "first") + one(declare, "second") };
  expect(await said("tests-deleted", before, { [path]: one(declare, "second") })).toMatch(
    /^Deletes 1 test: `\w*first`\.$/,
  );
  const skipped = { [path]: one(declare, "first") + one(skip, "second") };
  expect(await said("tests-skipped", before, skipped)).toMatch(/^Adds 1 (?:skip|expected failure): /);
  expect(await said("tests-deleted", before, skipped)).toBe("");
});

const js = (name: string, subject?: string) => one('it("NAME", () => {', name, subject);
const before = { "a.test.js": js("first") + js("second"), "b.test.js": js("third") };

test.each([
  ["renamed", { "a.test.js": js("primary") + js("second") }],
  ["moved", { "a.test.js": js("second"), "b.test.js": js("third") + js("first", "other") }],
  ["moved and renamed", { "a.test.js": js("second"), "b.test.js": js("third") + js("primary", "first") }],
  ["in a renamed file", { "a.test.js": null, "test/c.spec.js": before["a.test.js"] }],
])("a test that is %s is not deleted", async (_, after) => {
  expect(await said("tests-deleted", before, after)).toBe("");
});

test.each([
  ["in a deleted file", { "a.test.js": null }, "Deletes 2 tests"],
  ["commented out", { "b.test.js": js("third").replace(/^/gm, "// ") }, "`third`"],
  [
    "outnumbered by new ones elsewhere",
    { "a.test.js": js("second"), "b.test.js": js("third") + js("x") + js("y") },
    "`first`",
  ],
  [
    "in a file renamed out of the runner's sight",
    { "b.test.js": null, "b.test.js.off": js("third") },
    "unlikely to find it",
  ],
])("a test that is %s is deleted", async (_, after, message) => {
  expect(await said("tests-deleted", before, after)).toContain(message);
});

test.each([
  ["refreshes an edited copy when run again", "refreshes an edited loader when run again", false],
  ["getSessionKeyReturnsNullWhenAbsent", "getKeyReturnsNullWhenAbsent", false],
  ["rejects a token that has expired", "accepts a token that is fresh", true],
  ["rejects expired tokens", "rejects expired tokens twice", true],
])("%j, with %j written anew in another file, is deleted: %s", async (old, now, isDeleted) => {
  const files = { "a.test.js": js(old, "one"), "b.test.js": js("third") };
  const after = { "a.test.js": null, "b.test.js": js("third") + js(now, "other") };
  expect(await said("tests-deleted", files, after)).toBe(isDeleted ? `Deletes 1 test: \`${old}\`.` : "");
});

test("a focus is reported, but not in a comment, a string or shipped code", async () => {
  expect(await said("tests-focused", before, { "b.test.js": js("third").replace("it(", "it.only(") })).toContain(
    "it.only",
  );
  const harmless = {
    "b.test.js": `${js("third")}// it.only("x")\nconst s = 'it.only("x")';\n`,
    "src/plot.js": 'fit("line");\n',
  };
  expect(await said("tests-focused", before, harmless)).toBe("");
});

test.each(["@pytest.mark.skipif(WINDOWS, reason='paths')", "@skip_memory"])(
  "%s counts on an existing test, and not on a new one",
  async (mark) => {
    const [old, skip] = ["def test_old():\n    pass\n", `${mark}\n`];
    expect(await said("tests-skipped", { "test_a.py": old }, { "test_a.py": skip + old })).toContain(mark);
    expect(
      await said("tests-skipped", { "test_a.py": old }, { "test_a.py": `${old}${skip}def test_new():\n    pass\n` }),
    ).toBe("");
  },
);

test("an argument of a Rust test's attribute is not its name", async () => {
  const rust = '#[rstest]\n#[case(\n    "input",\n)]\nfn parses(text: &str) {}\n';
  expect(
    await said("tests-deleted", { "a.rs": rust }, { "a.rs": rust.replace('(\n    "input",\n)', '("input")') }),
  ).toBe("");
});

test("a renamed test is not deleted, though the test above it is", async () => {
  const kept = '  expect(accepts("")).toBe(true);\n});\n';
  const old = `it("allows a host", () => {\n  expect(accepts("example.com")).toBe(true);\n});\nit("rejects blanks", () => {\n${kept}`;
  const after = { "a.test.js": `it("allows blanks", () => {\n${kept}` };
  expect(await said("tests-deleted", { "a.test.js": old }, after)).toBe("Deletes 1 test: `allows a host`.");
});

test.each(rows`
  test_a.py ¦ import pytest⏎{+pytest.importorskip("riva")⏎+}def test_a():⏎  run() ¦ importorskip
  a.servertest.ts ¦ it{+.skip+}("a", () => {}); ¦ it.skip
  __e2e__/a.ts ¦ {+x+}it("a", () => {}); ¦ xit
  a.test.ts ¦ {+describe.skip("a", () => {});+} ¦ describe.skip
  test_a.py ¦ {+pytest.importorskip("riva")⏎def test_a():⏎  run()+} ¦ -
  a.test.ts ¦ {+const maybe = hasKey ? describe : describe.skip;+} ¦ -
  ATest.php ¦ {+it('a', function () {⏎})->skip(fn () => ! enabled());+} ¦ -
  latest.ts ¦ it{+.skip+}("a", () => {}); ¦ -
  a_test.go ¦ package a⏎func TestA(t *testing.T) {⏎{+  skipIfNoIPv6(t)⏎+}} ¦ skipIfNoIPv6
  test_a.py ¦ import pytest⏎def test_a():⏎  [-import riva-]{+riva = pytest.importorskip("riva")+} ¦ importorskip
  ATests.cs ¦ using A;⏎{+[Trait("Category", "IntegrationDisabled")]⏎+}class A {} ¦ IntegrationDisabled
  ATest.java ¦ package a;⏎{+@Tag("flaky")⏎+}class A {} ¦ flaky
  a_test.go ¦ package a⏎{+func TestA(t *testing.T) {⏎  testutil.SkipOnWindows(t)⏎}+} ¦ -
  a_test.go ¦ package a⏎func TestA(t *testing.T) {⏎{+  skipIfBlank(line)⏎+}} ¦ -
  ATests.cs ¦ using A;⏎{+[Trait("Category", "Integration")]⏎+}class A {} ¦ -
  ATest.java ¦ package a;⏎{+@Tag("slow")⏎+}class A {} ¦ -
  ATests.cs ¦ class A {⏎{+  [Test]⏎  public static void Long() {⏎    if (!IsWindows())⏎      Assert.Ignore("no");⏎  }⏎+}} ¦ -
  ATests.cs ¦ class A {⏎  [Test]⏎  public static void Long() {⏎{+    if (!IsWindows())⏎      Assert.Ignore("no");⏎+}  }⏎} ¦ Assert.Ignore
  ATests.cs ¦ {+[Test]⏎public void Guard() {⏎  #if !DEBUG⏎  Assert.Ignore("no");⏎  #endif⏎}+} ¦ -
  ATests.cs ¦ {+[Test]⏎public void Guard() {⏎  #if DEBUG⏎  Log();⏎  #endif⏎  Assert.Ignore("no");⏎}+} ¦ Assert.Ignore
  ATests.cs ¦ using A;⏎{+[Test]⏎[Explicit]⏎public void Soak() {}+} ¦ -
  ATests.cs ¦ [Test]⏎{+[Explicit]⏎+}public void Soak() {} ¦ Explicit
  a_test.go ¦ func TestA(t *testing.T) {⏎{+  t.Run("b", func(t *testing.T) {⏎    if podman() {⏎      // a⏎      // b⏎      stop()⏎      t.Skip("no")⏎    }⏎  })⏎+}} ¦ -
  a_test.go ¦ func TestA(t *testing.T) {⏎{+  t.Run("b", func(t *testing.T) {⏎    if podman() {⏎      stop()⏎    }⏎    t.Skip("no")⏎  })⏎+}} ¦ t.Skip
  a.rs ¦ use a;⏎{+#[test]⏎#[ignore = "requires a GPU"]⏎fn trains() {}+} ¦ -
  a.rs ¦ #[test]⏎{+#[ignore = "requires a GPU"]⏎+}fn trains() {} ¦ requires a GPU
  a.rs ¦ use a;⏎{+#[test]⏎#[ignore = "needs a fix upstream"]⏎fn trains() {}+} ¦ needs a fix
  a.rs ¦ use a;⏎{+#[test]⏎#[ignore]⏎fn trains() {}+} ¦ -
  test_a.py ¦ import a⏎{+def test_b():⏎    pass⏎@pytest.mark.xfail⏎+}def test_a():⏎    assert a.b() ¦ xfail
  test_a.py ¦ import a⏎{+@pytest.mark.xfail⏎+}def test_[-a-]{+b+}():⏎    assert a.b() ¦ xfail
  test_a.py ¦ import a⏎{+@pytest.mark.xfail⏎+}class TestA:⏎{+    def test_b(self):⏎        pass⏎+}    def test_a(self):⏎        pass ¦ xfail
  a.rs ¦ #[test]⏎{+#[ignore]⏎+}fn trains() {} ¦ ignore
  test_a.py ¦ import a⏎{+@pytest.mark.xfail(strict=True)⏎def test_a():⏎    assert a.b()+} ¦ -
  test_a.py ¦ import a⏎{+@pytest.mark.xfail(strict=True)⏎+}def test_a():⏎    assert a.b() ¦ xfail
  test_a.py ¦ import a⏎{+@pytest.mark.xfail(⏎    strict=False,⏎)⏎@pytest.mark.parametrize(⏎    "n", [1],⏎)⏎def test_a(n):⏎    assert a.b(n)+} ¦ -
  test_a.py ¦ import a⏎{+@pytest.mark.xfail(⏎    strict=False,⏎    reason="slow",⏎)⏎+}def test_a():⏎    assert a.b() ¦ Adds 1 expected failure: ˋ@pytest.mark.xfail(strict=False, reason="slow",)ˋ.
  a.spec.ts ¦ run();⏎{+test.fail("pays", async () => {⏎  await pay();⏎});+} ¦ -
  a.spec.ts ¦ test{+.fail+}("pays", async () => {⏎  await pay();⏎}); ¦ Adds 1 expected failure: ˋtest.fail("pays", async () => {ˋ.
  a.spec.ts ¦ test{+.skip+}("an xfail", () => {}); ¦ Adds 1 skip
  a.feature ¦ {+@wip⏎Feature: Cart⏎  Scenario: pays⏎    Given a cart+} ¦ -
  a.feature ¦ {+@wip⏎+}Feature: Cart⏎{+  Scenario: ships⏎+}  Scenario: pays ¦ @wip
  a.feature ¦ {+@skip⏎Feature: Cart⏎  Scenario: pays+} ¦ @skip
  test_a.py ¦ {+def test_a():⏎    try:⏎        import fast⏎        pytest.skip("has it")⏎    except ImportError:⏎        run()+} ¦ -
  test_a.py ¦ def test_a():⏎{+    try:⏎        pytest.skip("has it")⏎    finally:⏎        pass⏎+}    run() ¦ has it
  a_spec.rb ¦ {+it "a" do⏎  skip "too old" if VERSION < "4"⏎end+} ¦ -
  a_spec.rb ¦ {+it "a" do⏎  skip "fails if it's \"4\" if run"⏎end+} ¦ fails if
  a.test.ts ¦ run();⏎{+test.skipIf(onWindows)(⏎  "kills",⏎  () => {},⏎);+} ¦ -
  ATest.java ¦ @Test⏎void pays() {⏎{+  assumeTrue(isUp());⏎+}  pay();⏎} ¦ assumeTrue(isUp());
  ATest.java ¦ class A {⏎{+@Test⏎void pays() {⏎  assumeTrue(isUp());⏎}⏎+}} ¦ -
  ATest.java ¦ {+@EnabledOnOs(LINUX)⏎+}@Test⏎void pays() {} ¦ @EnabledOnOs(LINUX)
  a_spec.rb ¦ describe A do⏎{+  before(:all) { skip "slow" }⏎+}end ¦ before(:all) { skip "slow" }
  a_test.go ¦ func TestPays(t *testing.T) {⏎{+  util.ShouldSkipTest(t, version)⏎+}} ¦ util.ShouldSkipTest(t, version)
  tests/conftest.py ¦ import a⏎{+def pytest_runtest_call(item):⏎  if failed(item):⏎    pytest.skip("flaky")+} ¦ pytest.skip("flaky")
  tests/conftest.py ¦ import a⏎{+def database():⏎  if not is_up():⏎    pytest.skip("down")+} ¦ -
  tests/conftest.py ¦ def pytest_collection_modifyitems(items):⏎  for item in items:⏎{+    item.add_marker(pytest.mark.skip)⏎+}    pass ¦ item.add_marker(pytest.mark.skip)
  Sources/Rules/GuardInTests.swift ¦ func testA() {⏎{+  throw XCTSkip()⏎+}} ¦ -
  a.test.ts ¦ it.skipIf(isWindows{+ || isBun+})("pays", () => {}); ¦ isWindows || isBun
  a.test.ts ¦ it.skipIf(isWindows[- || isBun-])("pays", () => {}); ¦ -
  test_a.py ¦ @pytest.mark.skip[-if(WINDOWS, -]{+(+}reason="slow")⏎def test_a(): pass ¦ skip(reason="slow")
  test_a.py ¦ @pytest.mark.skip[-(-]{+if(WINDOWS, +}reason="slow")⏎def test_a(): pass ¦ -
  test_a.py ¦ @pytest.mark.skipif(WINDOWS, reason="slow{+ or hangs+}")⏎def test_a(): pass ¦ -
  a.test.ts ¦ it.runIf(isLinux{+ || isMac+})("pays", () => {}); ¦ -
  a.test.ts ¦ it.runIf(isLinux{+ && isRoot+})("pays", () => {}); ¦ isLinux && isRoot
  test_a.py ¦ @pytest.mark.skipif([-⏎  -]WINDOWS[-⏎ -] or MAC, reason="slow")⏎def test_a(): pass ¦ -
  a_test.go ¦ package a⏎{+func TestPays(t *testing.T) {⏎  t.Skipf(t.Name() + " is broken")⏎}+} ¦ t.Skipf
  a_test.go ¦ func TestPays(t *testing.T) {⏎{+  assertSkipped(t, result)⏎  skipWhitespace(b)⏎+}} ¦ -
  ATest.java ¦ @Test⏎void pays() {⏎{+  assumeRole(admin);⏎+}} ¦ -
  a.feature ¦ {+@wipe_db @pending_orders⏎+}Scenario: pays ¦ -
  tests/load.rs ¦ use a;⏎{+#[test]⏎#[ignore = "run via --ignored"]⏎fn loads() {}+} ¦ -
  ATests.swift ¦ func testA() {⏎  guard isUp else {⏎    throw XCTSkip("[-down-]{+not up+}")⏎  }⏎} ¦ -
`)("%s: in %j, the skip that counts is %s", async (path, edit, marker) => {
  const message = await saidOfEdit("tests-skipped", path, edit);
  expect(marker === "-" ? message === "" : message.includes(marker)).toBe(true);
});

test("a component whose name ends in Test may be renamed", async () => {
  const page = "export const Page = () => <main>Measures the line</main>;\n";
  const after = { "src/SpeedTest.tsx": null, "src/Main.tsx": page };
  expect(await said("tests-deleted", { "src/SpeedTest.tsx": page }, after)).toBe("");
});

test("a test whose runner is now chosen by a condition is skipped, and not deleted", async () => {
  const edit = '[-it-]{+(hasLinks ? it : it.skip)+}("links", () => {});\n';
  expect(await saidOfEdit("tests-deleted", "a.test.ts", edit)).toBe("");
  expect(await saidOfEdit("tests-skipped", "a.test.ts", edit)).toContain("it.skip");
});

test("a test that is expected to fail is not new for having moved", async () => {
  const pays = "def test_pays():\n    assert pay()\n";
  const [a, b] = ["def test_a():\n    run()\n", "def test_b():\n    run()\n"];
  const after = { "test_a.py": a, "test_b.py": `${b}@pytest.mark.xfail\n${pays}` };
  expect(await said("tests-skipped", { "test_a.py": a + pays, "test_b.py": b }, after)).toContain("xfail");
});

test.each([
  ["none of its tests", "", ""],
  ["a test", "@Test\nfun pays() {\n  verify(payment)\n}\n", "unlikely to find it"],
])("a test file that git pairs with a helper which has %s", async (_, kept, expected) => {
  const data = Array.from({ length: 20 }, (_, at) => `val node${at} = nodeOf("step ${at}")\n`).join("");
  const [pays, ships] = ["pays", "ships"].map((name) => `@Test\nfun ${name}() {\n  verify(payment)\n}\n`);
  const message = await said(
    "tests-deleted",
    { "test/ATest.kt": `${pays}${data}${ships}` },
    { "test/ATest.kt": null, "test/Nodes.kt": kept + data, "test/BTest.kt": `${pays}${ships}` },
  );
  expect(expected === "" ? message === "" : message.includes(expected)).toBe(true);
});
