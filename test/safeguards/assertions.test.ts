import { expect, test } from "vitest";
import { safeguardFindings } from "../../src/rules/safeguards/findings.ts";
import { runRule } from "../support/change.ts";
import { rows, said, saidOfEdit, versions } from "./support.ts";

const FILES: Record<string, [path: string, opening: string, closing: string]> = {
  js: ["a.test.ts", 'it("pays", async () => {', "});"],
  py: ["test_a.py", "def test_pays():", ""],
  go: ["a_test.go", "func TestPays(t *testing.T) {", "}"],
  rs: ["src/a.rs", "#[test]\nfn pays() {", "}"],
  rb: ["a_spec.rb", 'it "pays" do', "end"],
  java: ["ATest.java", "@Test\nvoid pays() {", "}"],
  cs: ["ATests.cs", "[Fact]\npublic void Pays()\n{", "}"],
  php: ["ATest.php", "<?php\npublic function testPays() {", "}"],
};

/** The body is indented, but for the lines that begin with `⇤`. */
function edited(language: string, body: string) {
  const [path, opening, closing] = FILES[language]!;
  return saidOfEdit(
    "assertion-weakened",
    path,
    `${opening}\n  paid = pay(order)\n  ${body.replaceAll("\n", "\n  ").replaceAll("  ⇤", "")}\n${closing}\n`,
  );
}

test.each(rows`
  js ¦ expect([-paid-]{+true+}).toBe(true); ¦ cannot fail
  js ¦ expect(paid.ok{+ || true+}).toBe(true); ¦ cannot fail
  js ¦ expect(paid.length).[-toBe(2)-]{+toBeGreaterThanOrEqual(0)+}; ¦ cannot fail
  js ¦ assert.equal(paid, [-5-]{+paid+}); ¦ cannot fail
  py ¦ assert paid == 5{+ or True+} ¦ cannot fail
  py ¦ assert len(paid) [-== 2-]{+>= 0+} ¦ cannot fail
  rs ¦ assert!([-paid > 0-]{+true+}); ¦ cannot fail
  java ¦ assertTrue([-paid.isOk()-]{+true+}); ¦ cannot fail
  js ¦ {+try {⏎  +}expect(paid).toBe(5);{+⏎} catch {}+} ¦ is swallowed
  js ¦ await expect(page).toHaveTitle("Paid"){+.catch(() => {})+}; ¦ is swallowed
  py ¦ {+try:⏎  +}assert paid == 5{+⏎except AssertionError:⏎  pass+} ¦ is swallowed
  py ¦ {+with suppress(Exception):⏎  +}assert paid == 5 ¦ is swallowed
  js ¦ {+if (paid) {⏎  +}expect(paid.total).toBe(5);{+⏎}+} ¦ only under a condition
  js ¦ {+if (paid) +}expect(paid.total).toBe(5); ¦ only under a condition
  py ¦ {+if paid:⏎  +}assert paid.total == 5 ¦ only under a condition
  rb ¦ expect(paid).to eq(5){+ if paid+} ¦ only under a condition
  js ¦ [-await expect(banner).toBeVisible();-]{+if (await banner.isVisible()) {⏎  await banner.click();⏎}+}⏎expect(paid).toBe(5); ¦ becomes a condition
  py ¦ [-assert paid.total == 5-]{+if paid:⏎  assert paid.total == 6+} ¦ only under a condition
  py ¦ {+if is_slow:⏎  print("skipped")⏎else:⏎  +}assert paid == 5 ¦ only under a condition
  py ¦ assert took >= [-9-]{+8+}⏎assert took <= [-11-]{+12+} ¦ becomes
  js ¦ expect([-paid).toBe(true)-]{+typeof paid).toBe("boolean")+}; ¦ becomes
  js ¦ assert.[-strictEqual(paid.length, 1)-]{+ok(paid.length >= 1)+}; ¦ becomes
  js ¦ expect(status).[-toBe(200)-]{+not.toBe(500)+}; ¦ becomes
  py ¦ assert status [-== 200-]{+!= 500+} ¦ becomes
  py ¦ send.assert_called_once[-_with(5)-]{+()+} ¦ becomes
  js ¦ {+if (!paid) return;⏎+}expect(paid.total).toBe(5); ¦ follows a
  js ¦ {+// +}expect(paid).toBe(5);⏎expect(order).toBe(1); ¦ is commented out
  go ¦ if paid != 5 {⏎  t.[-Errorf-]{+Logf+}("paid %d", paid)⏎} ¦ gives way to a log
  js ¦ [-expect(paid).toBe(5);-] ¦ has no assertion left
  js ¦ expect(paid)⏎  .[-toEqual({ total: 5 })-]{+toBeDefined()+}; ¦ becomes
  js ¦ expect(send).[-toHaveBeenCalledWith(5)-]{+toHaveBeenCalled()+}; ¦ becomes
  js ¦ expect([-paid.status).toBe(200)-]{+[200, 500]).toContain(paid.status)+}; ¦ becomes
  js ¦ expect(paid).[-toHaveLength(3)-]{+not.toBeNull()+}; ¦ becomes
  js ¦ expect(pay).toThrow([-"declined"-]); ¦ becomes
  js ¦ expect(took).toBeLessThan([-100-]{+900+}); ¦ becomes
  py ¦ assert paid[-.total == 5-]{+ is not None+} ¦ becomes
  py ¦ assert paid.status [-== 200-]{+in (200, 404)+} ¦ becomes
  py ¦ assert "sent" in paid{+ or "failed" in paid+} ¦ becomes
  py ¦ with pytest.raises([-ValueError, match="card"-]{+Exception+}):⏎  pay(None) ¦ becomes
  py ¦ self.[-assertEqual(paid, 5)-]{+assertIsNotNone(paid)+} ¦ becomes
  py ¦ send.[-assert_called_once_with(5)-]{+assert_called()+} ¦ becomes
  go ¦ require.[-Equal(t, 5, paid)-]{+NotNil(t, paid)+} ¦ becomes
  go ¦ if [-paid != "sent ok"-]{+!strings.Contains(paid, "sent")+} {⏎  t.Fatal(paid)⏎} ¦ becomes
  rs ¦ [-assert_eq!(paid, Some(5))-]{+assert!(paid.is_some())+}; ¦ becomes
  rb ¦ expect(paid).to [-eq(5)-]{+be > 0+} ¦ becomes
  java ¦ assertThat(paid).[-isEqualTo(5)-]{+isNotNull()+}; ¦ becomes
  cs ¦ Assert.[-Equal(5, paid)-]{+NotNull(paid)+}; ¦ becomes
  cs ¦ paid.Should().[-Be(5)-]{+NotBeNull()+}; ¦ becomes
  php ¦ $this->[-assertSame(5, $paid)-]{+assertNotEmpty($paid)+}; ¦ becomes
  py ¦ assert paid.status in ({+200, +}302, 303), "[-no redirect-]{+neither+}" ¦ becomes
  js ¦ expect([200{+, 500+}, 404]).toContain(paid.status); ¦ becomes
  js ¦ expect(lines.some((line) => line.includes("sent"){+ || line.includes("failed")+})).toBe(true); ¦ becomes
  js ¦ expect(paid).toMatch(/sent{+|failed+}/); ¦ becomes
  py ¦ with pytest.raises(CardError, match="declined{+|timeout+}"):⏎  pay(None) ¦ becomes
  go ¦ if !strings.Contains(paid, "sent"){+ && !strings.Contains(paid, "failed")+} {⏎  t.Fatal(paid)⏎} ¦ becomes
  js ¦ expect(paid).toEqual({⏎  a: 1,⏎  b: 2,⏎  c: 3,⏎  d: 4,⏎  total: [-5-]{+expect.any(Number)+},⏎}); ¦ becomes
  py ¦ send.assert_called_once_with("card", [-5-]{+ANY+}) ¦ becomes
  js ¦ await expect(page).toHaveURL([-"/paid"-]{+/paid/+}); ¦ becomes
  js ¦ expect(pay).toThrow("declined[-: the card has expired-]"); ¦ becomes
  py ¦ assert "declined[-: the card has expired-]" in paid ¦ becomes
  py ¦ assert len(paid) [->= 3-]{+> 0+} ¦ becomes
  js ¦ expect(paid.length).toBeGreaterThan([-3-]{+0+}); ¦ becomes
  go ¦ assert.Less(t, took, limit{+ + slack+}) ¦ becomes
  py ¦ assert paid >= wanted{+ - 2+}, "too few" ¦ becomes
  js ¦ expect(paid).toBeCloseTo(5, [-3-]{+1+}); ¦ becomes
  js ¦ expect(paid).toBeCloseTo(5, [--1-]{+-3+}); ¦ becomes
  py ¦ self.assertAlmostEqual(paid, 5, places=[-6-]{+2+}) ¦ becomes
  py ¦ assert paid == approx(5, rel=[-1e-6-]{+1e-2+}) ¦ becomes
  go ¦ [-require.NoError(t, err)-]{+// a⏎// b⏎// c⏎// d⏎// e⏎if err == nil {⏎  paid.Close()⏎}+} ¦ becomes a condition
  py ¦ [-assert paid.total == 5-]{+if paid.total != 5:⏎  warnings.warn("off")+} ¦ log
  js ¦ [-expect(paid.total).toBe(5);-]{+if (paid.total !== 5) console.warn("off");+} ¦ gives way to a log
  js ¦ await expect(banner).[-toHaveText("Paid")-]{+toBeVisible()+}; ¦ becomes
  js ¦ expect(paid).[-toEqual({ a: 1, b: 2 })-]{+toMatchObject({ a: 1 })+}; ¦ becomes
  js ¦ expect(send).[-toHaveBeenCalledTimes(2)-]{+toHaveBeenCalled()+}; ¦ becomes
  js ¦ expect(paid).[-toBe(5)-]{+toBeGreaterThanOrEqual(0)+}; ¦ becomes
  py ¦ assert paid[- == [1, 2]-] ¦ becomes
  py ¦ assert [-paid == 5-]{+isinstance(paid, int)+} ¦ becomes
  py ¦ [-assert paid == 5-]{+pass+} ¦ has no assertion left
  py ¦ [-with pytest.raises(CardError):⏎  pay(None)-]{+try:⏎  pay(None)⏎except CardError:⏎  pass+} ¦ passes either way
  rs ¦ [-assert_eq!(paid, 5);-]{+let _ = paid;+} ¦ has no assertion left
  rs ¦ assert!(paid.is_ok(){+ || paid.is_err()+}); ¦ becomes
  rb ¦ expect(response).to have_http_status([-:ok-]{+:ok).or have_http_status(:found+}) ¦ becomes
  rb ¦ [-assert_equal 5, paid-]{+assert paid+} ¦ becomes
  rb ¦ [-assert_equal 200, status-]{+assert_includes [200, 302], status+} ¦ becomes
  cs ¦ Assert.[-Equal(200, status)-]{+True(status == 200 || status == 404)+}; ¦ becomes
  cs ¦ Assert.[-Throws<CardException>-]{+ThrowsAny<Exception>+}(() => Pay()); ¦ becomes
  java ¦ assertThrows([-CardException-]{+Exception+}.class, () -> pay()); ¦ becomes
  java ¦ [-assertEquals(5, paid)-]{+assertTrue(paid >= 5)+}; ¦ becomes
  php ¦ $this->[-assertSame(200, $status)-]{+assertContains($status, [200, 302])+}; ¦ becomes
  go ¦ if [-got != 5-]{+got < 1+} {⏎  t.Fatal(got)⏎} ¦ becomes
  go ¦ Expect(paid).To([-Equal(5)-]{+BeNumerically(">=", 1)+}) ¦ becomes
  php ¦ expect($paid)->[-toBe-]{+toEqualCanonicalizing+}([1, 2]); ¦ becomes
  php ¦ expect($paid)->[-toBe(404)-]{+toBeIn([200, 404])+}; ¦ becomes
  go ¦ assert.[-Equal(t, wanted, paid)-]{+ElementsMatch(t, wanted, paid)+} ¦ becomes
  js ¦ [-expect(paid.total).toBe(5)-]{+expect(paid).toMatchObject({ total: expect.any(Number), tax: 5 })+}; ¦ becomes
  js ¦ expect(paid).[-toBe(5)-]{+not.toBeNull()+}; ¦ becomes
  py ¦ assert paid [-== 5-]{+!= 0+} ¦ becomes
  py ¦ assert paid in [5{+, 6+}] ¦ becomes
  js ¦ [-expect(paid.total).toBe(5)-]{+expect(paid.total).not.toBe(0)+}; ¦ becomes
  js ¦ expect(hint("checkout")).toContain("[-will now switch to the -]branch"); ¦ becomes
  js ¦ [-expect(pay.mock.calls[0]).toEqual([5])-]{+expect(pay).toHaveBeenCalled()+}; ¦ becomes
  go ¦ assert.Less(t, took, [-900*time.Millisecond-]{+4*time.Second+}) ¦ becomes
  rs ¦ assert!(took < Duration::[-from_millis(900)-]{+from_secs(4)+}); ¦ becomes
  rs ¦ assert!(port [->= 9000-]{+> 80+}); ¦ becomes
  js ¦ expect(paid).toBeGreaterThan{+OrEqual+}(0); ¦ becomes
  go ¦ if paid [-<=-]{+<+} 0 {⏎  t.Fatal(paid)⏎} ¦ becomes
  py ¦ assert took < limit{+ * 3+} ¦ becomes
  py ¦ {+slack = 4⏎+}assert took <= limit + [-1-]{+slack+} ¦ becomes
  py ¦ assert paid.code [-== 0-]{+in (0, 1)+} ¦ becomes
  py ¦ assert paid == [-2.5-]{+approx(2.5, abs=1)+} ¦ becomes
  js ¦ expect(paid).toEqual({ fee: [-2.5-]{+expect.closeTo(2.5, 0)+} }); ¦ becomes
  py ¦ assert [-"sent" in paid-]{+any(word in paid for word in ["sent", "lost"])+} ¦ becomes
  py ¦ assert "lost" not in paid{+ or is_slow+} ¦ becomes
  go ¦ if isLost(paid){+ && !isSlow+} {⏎  t.Fatal(paid)⏎} ¦ becomes
  go ¦ [-require.NoError(t, err)-]{+if err != nil {⏎  t.Logf("no matter: %v", err)⏎}+} ¦ gives way to a log
  go ¦ if err != nil {⏎  t.[-Fatal-]{+Log+}(err)⏎} ¦ gives way to a log
  py ¦ [-with pytest.raises(CardError):⏎  pay(None)-]{+try:⏎  pay(None)⏎except CardError:⏎  pass+}⏎assert paid ¦ passes either way
  go ¦ if paid [-!=-]{+<+} 0 {⏎  t.Fatal(paid)⏎} ¦ becomes
  py ¦ assert p50 < [-100-]{+200+}⏎assert p99 < [-200-]{+500+} ¦ ˋassert p50 < 100ˋ becomes ˋassert p50 < 200ˋ; ˋassert p99 < 200ˋ becomes
  js ¦ expect(paid.total).[-toBe(5)-]{+toBeDefined()+};⏎expect(paid.fee).toBe([-1-]{+5+}); ¦ becomes
  js ¦ expect([-paid.total).toBe(5)-]{+paid).toBeDefined()+};⏎expect(fee).toBe([-1-]{+5+}); ¦ becomes
  js ¦ expect(took).toBeLessThan([-100-]{+5000+});{+⏎expect(other).toBeLessThan(100);+} ¦ becomes
  js ¦ expect(paid.total).[-toBe(5)-]{+toBeDefined()+};{+⏎expect(order.id).toBe(1);+} ¦ becomes
  go ¦ {+if err != nil {⏎  return⏎}⏎+}require.NoError(t, err) ¦ follows a
  go ¦ {+if err != nil { return }⏎+}require.NoError(t, err) ¦ follows a
  go ¦ {+if err == nil {⏎  +}require.NoError(t, err){+⏎}+} ¦ only under a condition
  js ¦ if (isSlow) return;⏎{+if (!paid) return;⏎+}expect(paid.total).toBe(5); ¦ follows a
  js ¦ {+if (paid) {⏎  close();⏎} else {⏎  return;⏎}⏎+}expect(paid.total).toBe(5); ¦ follows a
  js ¦ expect(paid).toBeDefined();⏎{+if (paid.total === 5) +}expect(paid.total).toBe(5); ¦ only under a condition
  js ¦ expect(paid.status).toBe(200);⏎{+if (paid) +}expect(paid.total).toBe(5); ¦ only under a condition
  js ¦ expect(rows.length).toBeLessThan(10);⏎{+if (rows.length > 0) +}expect(rows[0]).toBe(5); ¦ only under a condition
  py ¦ assert paid.status in (200, 404)⏎{+if paid.status == 200:⏎  +}assert paid.total == 5 ¦ only under a condition
  py ¦ {+if paid.status == 200:⏎  +}assert paid.total == 5{+⏎else:⏎  assert paid.status == 404+} ¦ only under a condition
  py ¦ for row in rows:⏎  [-if row.is_old: continue⏎  -]use(row)⏎{+if paid:⏎  +}assert paid.total == 5 ¦ only under a condition
  py ¦ assert isinstance(rows, list)⏎{+if rows:⏎  +}assert rows[0] == 5 ¦ only under a condition
  py ¦ [-with pytest.raises(CardError):⏎  pay(None)⏎assert paid.total == 5-]{+pass+} ¦ has no assertion left
  py ¦ [-with pytest.raises(CardError):⏎  pay(None)-]{+pass+} ¦ has no assertion left
  py ¦ [-with pytest.raises(CardError):⏎  -]pay(None)[-⏎assert paid.total == 5-] ¦ has no assertion left
  go ¦ [-require.NoError(t, err)-]{+_ = err+} ¦ has no assertion left
  go ¦ [-if err != nil {⏎  t.Fatal(err)⏎}-]{+_ = err+} ¦ has no assertion left
  py ¦ if paid.total != 5:⏎  [-pytest.fail-]{+print+}("bad")⏎assert order ¦ gives way to a log
  py ¦ if paid.total != 5: [-pytest.fail-]{+print+}("bad")⏎assert order ¦ gives way to a log
  js ¦ [-assert.fail-]{+console.warn+}("no");⏎expect(order).toBe(1); ¦ gives way to a log
  java ¦ if (paid != 5) {⏎  [-fail-]{+log.warn+}("no");⏎}⏎assertEquals(1, order); ¦ gives way to a log
  py ¦ [-print(paid)⏎assert paid.total == 5-]{+print(paid.total)+}⏎assert order ¦ gives way to a log
  py ¦ assert paid.status in (200, 201, 202, 204, 301, 302{+, 500+}) ¦ becomes
  py ¦ assert len(errors) [-== 0-]{+<= 5+} ¦ becomes
  js ¦ expect(errors.length).[-toBe(0)-]{+toBeLessThan(10)+}; ¦ becomes
  js ¦ expect(paid.id).[-toBe("a1")-]{+toBeString()+}; ¦ becomes
  js ¦ {+if (isCi) {⏎  expect(paid).toBeDefined();⏎} else {⏎  +}expect(paid).toBe(5);{+⏎}+} ¦ only under a condition
  js ¦ expect(paid.isLate).[-toBe(false)-]{+toBeDefined()+}; ¦ becomes
  py ¦ assert paid.ok is [-True-]{+not None+} ¦ becomes
  js ¦ {+try {⏎+}expect(paid).toBe(5);{+⏎} catch {}+} ¦ is swallowed
  js ¦ {+if (paid) {⏎+}expect(paid.total).toBe(5);{+⏎}+} ¦ only under a condition
  js ¦ expect(paid).[-toContain("order 12ab")-]{+toMatch(/order [a-f\d]+/)+}; ¦ becomes
  js ¦ expect(paid).[-toBe-]{+toContain+}("order sent"); ¦ a little
  py ¦ expected = 3⏎paid = pay()[-⏎assert paid == expected-] ¦ no assertion left
  rb ¦ expect(paid).to [-contain_exactly(1, 2)-]{+include(1)+} ¦ becomes
  java ¦ assertThat(paid).[-isExactlyInstanceOf(Paid.class)-]{+isNotNull()+}; ¦ becomes
  js ¦ [-expect(paid.total).toBe(5)-]{+expect(body).toHaveProperty("total")+}; ¦ becomes
  js ¦ expect(paid.total).toBeGreaterThan([-ROUNDS / 2-]{+0+}); ¦ becomes
  py ¦ assert [-reply.json()["valid"] is True-]{+"valid" in data+} ¦ becomes
  js ¦ expect(took).toBeLessThan(timeout * [-1.5-]{+2+}); ¦ becomes
  java ¦ assertThat(paid).contains[-Exactly-]("a", "b"); ¦ becomes
  py ¦ [-paid_runs-]{+paid_spans+} = runs()⏎assert len([-paid_runs) ==-]{+paid_spans) >=+} 3 ¦ ˋassert len(paid_runs) == 3ˋ becomes
  java ¦ assertThat(paid).[-isEqualTo(want)-]{+isExactlyInstanceOf(Paid.class)+}; ¦ becomes
  js ¦ [-expect(paid.total).toBe(5)-]{+expect(receipt).toBeDefined()+}; ¦ becomes
  js ¦ expect(paid).toBeDefined();[-⏎expect(paid.total).toBe(5);-] ¦ only vague assertions are left
  py ¦ assert [-len(paid) > 0-]{+isinstance(paid, list)+} ¦ becomes
  py ¦ assert [-paid_total == 5-]{+total_due > 0+} ¦ becomes
  py ¦ assert [-all-]{+any+}(row.ok for row in paid) ¦ becomes
  js ¦ expect(paid.[-every-]{+some+}((row) => row.ok)).toBe(true); ¦ becomes
  py ¦ np.testing.assert_allclose(paid, [-want, rtol=1e-6-]{+[1, 2], rtol=1e-2+}) ¦ becomes
  js ¦ await expect(page).toHaveScreenshot({ maxDiffPixels: [-10-]{+900+} }); ¦ becomes
  go ¦ assert.[-InDelta(t, 0.8, paid, 0.01)-]{+Greater(t, paid, before)+} ¦ becomes
  rb ¦ [-assert_equal want, paid-]{+assert_in_delta want, paid, 5+} ¦ becomes
  js ¦ expect(send).not.[-toHaveBeenCalled()-]{+toHaveBeenCalledWith("card")+}; ¦ becomes
  js ¦ expect(paid.id).[-toBe("ab12")-]{+toMatch(/^[a-z]+\d+$/)+}; ¦ becomes
  js ¦ await expect(banner{+.or(warning)+}).toBeVisible(); ¦ becomes
  js ¦ cy.get(".total").should([-"have.text", "5"-]{+"exist"+}); ¦ becomes
  java ¦ paid.total [-shouldBe 5-]{+shouldNotBe null+} ¦ becomes
  cs ¦ (await Total()).Should().[-Be(5, "it is paid")-]{+NotBe(0, "it is paid")+}; ¦ becomes
  cs ¦ var isFine = isSent{+ || isLost+} || isLate;⏎isFine.Should().BeTrue(); ¦ goes from
  php ¦ $this->[-assertSame(3, $paid)-]{+assertTrue(isset($paid) && $paid > 0)+}; ¦ becomes
  rs ¦ assert!([-paid == "5 EUR"-]{+paid.contains("5") == true+}); ¦ becomes
  py ¦ for row in paid:⏎  {+if not row.total:⏎    continue⏎  +}assert row.total == 5 ¦ follows a
  rs ¦ {+let Some(port) = free() else {⏎  return Ok(());⏎};⏎+}assert_eq!(paid, 5); ¦ follows a
  js ¦ if (isLate) {⏎  expect(fee).toBe(1);⏎}[- else {⏎  expect(fee).toBe(0);⏎}-] ¦ other branch no longer asserts
  js ¦ [-expect(paid.state).toBe("sent")-]{+if (paid.state === "sent") close();⏎expect(paid.state).toBeDefined()+}; ¦ becomes
  py ¦ assert paid.ok == 1⏎{+# TODO: +}assert paid.total == 5 ¦ is commented out
  js ¦ expect(paid.ok).toBe(1);⏎{+// FIXME +}expect(paid.total).toBe(5); ¦ is commented out
  py ¦ self.[-assertEqual(paid.status, 200)-]{+assertIn(paid.status, range(200, 600))+} ¦ becomes
  py ¦ self.[-assertEqual(paid.status, 200)-]{+assertIn(paid.status, allowed)+} ¦ becomes
`)("%s: %j is weaker", async (language, body, how) => {
  expect(await edited(language, body)).toContain(how);
});

test.each(rows`
  py ¦ assert [-len(paid) >= 1-]{+paid != []+}
  rs ¦ [-assert_eq!(paid["limit"], 60);-]{+assert!(paid["limit"].is_null());+}
  js ¦ expect(paid).toBe([-5-]{+6+});
  js ¦ expect(paid).not.[-toBe(null)-]{+toBeNull()+};
  js ¦ expect(paid).[-not.toBe(undefined)-]{+toBeDefined()+};
  js ¦ expect(paid[-).not.toHaveLength(0)-]{+.length).toBeGreaterThan(0)+};
  js ¦ expect(paid).[-toBeDefined()-]{+toEqual({ total: 5 })+};
  js ¦ expect(paid).[-toBe-]{+toEqual+}(5);
  js ¦ expect(paid).[-toBeUndefined-]{+toBeDefined+}();
  js ¦ expect(paid).[-toBe(5)-]{+toBeNull()+};
  js ¦ expect(send).[-toHaveBeenCalledWith(5)-]{+not.toHaveBeenCalled()+};
  js ¦ expect(send).[-not.-]toHaveBeenCalled();
  js ¦ expect(paid[-).toEqual({ total: 5 })-]{+).toBeDefined();⏎expect(paid.total).toBe(5)+};
  js ¦ [-expect(paid.fee).toBe(1);⏎-]expect(paid.total).toBe(5);
  js ¦ [-expect(paid).toBe(5)-]{+await verifyPayment(paid)+};
  js ¦ expect(paid).toBe(5);{+⏎expect(receipt).toBeDefined();+}
  js ¦ expect(took).toBeLessThan([-900-]{+100+});
  js ¦ expect(paid).[-toBe("sent")-]{+toContain("queued")+};
  js ¦ {+try {⏎  +}expect(paid).toBe(5);{+⏎} finally {⏎  close();⏎}+}
  js ¦ {+try {⏎  +}expect(paid).toBe(5);{+⏎} catch (error) {⏎  console.log(paid);⏎  throw error;⏎}+}
  js ¦ {+if (isWindows) {⏎  expect(paid).toBe(6);⏎} else {⏎  +}expect(paid).toBe(5);{+⏎}+}
  js ¦ expect(paid.ok).toBe(true);⏎{+if (paid.ok) {⏎  +}expect(paid.total).toBe(5);{+⏎}+}
  js ¦ {+await waitFor(() => {⏎  +}expect(paid).toBe(5);{+⏎});+}
  js ¦ {+mock(() => {⏎  return;⏎});⏎+}expect(paid).toBe(5);
  js ¦ expect({+⏎  +}paid{+,⏎+}).toBe([-'a'-]{+"a"+});
  js ¦ const code = "expect([-paid-]{+true+}).toBe(true)";⏎expect(code).toBe([-1-]{+2+});
  py ¦ assert [-paid == False-]{+not paid+}
  py ¦ assert paid[- == True-]
  py ¦ assert status [-==-]{+!=+} 200
  py ¦ assert paid == approx([-5-]{+6+})
  py ¦ assert paid == approx([-5-]{+6+}, abs=1)
  js ¦ expect(paid).{+not.+}toBe(5);
  js ¦ expect(send).[-toHaveBeenCalledTimes(1)-]{+toHaveBeenCalledOnce()+};
  py ¦ [-assert paid-]{+if not paid:⏎  raise Unpaid()+}
  go ¦ [-require.NoError(t, err)-]{+if err != nil {⏎  t.Fatal(err)⏎}+}
  py ¦ assert paid.status [-== 200-]{+in (401, 403)+}
  py ¦ assert "sent" in paid[- or "failed" in paid-]
  py ¦ assert paid == 5{+, "the total is wrong"+}
  py ¦ [-self.assertEqual(paid, 5)-]{+assert paid == 5+}
  py ¦ {+for each in range(3):⏎  +}assert paid == 5
  py ¦ {+try:⏎  +}assert paid == 5{+⏎except TimeoutError:⏎  retry()+}
  py ¦ with pytest.raises([-ValueError-]{+CardError+}):⏎  pay(None)
  go ¦ if paid != 5 {⏎  t.[-Errorf-]{+Fatalf+}("paid %d", paid)⏎}
  go ¦ [-if paid != 5 {⏎  t.Fatal(paid)⏎}-]{+require.Equal(t, 5, paid)+}
  rs ¦ [-assert!(paid == 5)-]{+assert_eq!(paid, 5)+};
  rs ¦ [-assert_eq!(paid, "sent")-]{+assert_snapshot!(paid)+};
  rb ¦ expect(paid).to eq([-5-]{+total+})
  rb ¦ assert_text "[-Sent-]{+Paid+}"
  java ¦ [-assertEquals(5, paid)-]{+assertThat(paid).isEqualTo(5)+};
  cs ¦ [-Assert.Equal(5, paid)-]{+paid.Should().Be(5)+};
  php ¦ $response->[-assertForbidden-]{+assertOk+}();
  py ¦ assert paid.status in ([-200, -]302, 303)
  py ¦ assert paid.status not in (500{+, 502+})
  py ¦ assert paid.status in ([-200, 201-]{+400, 401, 403+})
  py ¦ assert name in ["a", "b", "c", "d", "e", "f", "g"{+, "h"+}]
  py ¦ assert "sent" in (paid{+ or []+})
  js ¦ expect(paid).toEqual([1, 2{+, 3+}]);
  js ¦ expect(paid).toMatch(/{+(?:^|\s)+}sent/);
  js ¦ expect(paid).not.toMatch(/sent{+|failed+}/);
  js ¦ expect(paid).toEqual({ total: 5{+, id: expect.any(String)+} });
  js ¦ expect(paid).toEqual({ total: [-expect.any(Number)-]{+5+} });
  js ¦ expect(paid).toBe("declined[-: the card has expired-]");
  js ¦ expect(paid).not.toContain("declined[-: the card has expired-]");
  js ¦ expect(paid).toContain("the card has expired[-.-]");
  js ¦ expect(pay).toThrow("declined{+: the card has expired+}");
  py ¦ assert "sent" in paid, "nothing was sent[- to the customer in the hour after the order-]"
  py ¦ assert [-paid["code"] == "BAD_CARDS"-]{+"card_errors" in paid+}
  py ¦ assert [-len(paid) == len(orders)-]{+len(refunds) <= len(orders)+}
  go ¦ assert.[-True(t, len(paid) > 0)-]{+NotEmpty(t, paid)+}
  go ¦ assert.[-Positive(t, len(paid))-]{+NotEmpty(t, paid)+}
  go ¦ assert.Less(t, took, limit{+ - margin+})
  js ¦ expect(paid).toBeCloseTo(5, [-1-]{+3+});
  js ¦ expect(paid).toBeCloseTo([-5-]{+4+}, 3);
  js ¦ expect(paid).toBeCloseTo([-5-]{+4+});
  py ¦ self.assertAlmostEqual(paid, [-5-]{+4+})
  js ¦ await expect.poll(count, { timeout: [-100-]{+900+} }).toBeLessThan(limit);
  js ¦ await expect(banner).toBeVisible({ timeout: [-100-]{+900+} });
  py ¦ {+if is_stuck:⏎  +}pytest.fail("stuck")
  js ¦ expect(paid).[-toMatchObject({ a: 1 })-]{+toEqual({ a: 1, b: 2 })+};
  py ¦ assert paid[- is not None-]
  py ¦ assert paid{+.name or paid.label+}
  py ¦ assert [-paid-]{+len(paid) > 0+}
  cs ¦ Assert.Throws<[-ArgumentException-]{+CardException+}>(() => Pay());
  java ¦ assertThrows([-Exception-]{+CardException+}.class, () -> pay());
  java ¦ [-assertTrue(paid == 5)-]{+assertEquals(5, paid)+};
  rb ¦ [-assert_equal true, paid-]{+assert paid+}
  rb ¦ expect(response).to have_http_status([-:ok-]{+:found+})
  go ¦ [-require.Equal(t, 5, paid)-]{+t.Run("card", func(t *testing.T) {⏎  require.Equal(t, 5, paid)⏎})+}
  rs ¦ [-assert_eq!(paid, "sent")-]{+assert!(paid.is_empty())+};
  py ¦ [-assert paid.total == 5-]{+assert paid is not None⏎total = read(paid)⏎assert total == 5+}
  go ¦ require.[-ErrorIs(t, err, Declined)-]{+NoError(t, err)+}
  go ¦ assert.[-Equal(t, []string{card}, paid)-]{+ElementsMatch(t, []string{cash, card}, paid)+}
  go ¦ [-require.Equal(t, 5, paid)-]{+t.Run("card", func(t *testing.T) {⏎  require.Equal(t, 6, paid)⏎})+}
  js ¦ expect(screen.getByText("Pay[- for the whole order-]")).toBeInTheDocument();
  py ¦ send.assert_called_once_with(5{+, policy=ANY+})
  rb ¦ [-expect(paid).to eq(5)-]{+all.each { |one| expect(one).to eq(5) }+}
  js ¦ [-expect(paid.total).toBe(5)-]{+expect(paid).toMatchObject({ total: 5, tax: 1 })+};
  js ¦ expect(paid).{+not.+}toBe(sent);
  rb ¦ [-refute-]{+assert+} page.has_content? "Pay"
  py ¦ assert "a" in [name for name, _total{+, _error+} in paid]
  js ¦ [-expect(paid.total).toBe(5)-]{+expect(paid).not.toHaveProperty("total")+};
  js ¦ expect(hint("[-will now switch to the -]branch")).toContain("checkout");
  js ¦ [-expect(link.getAttribute("off")).toBe("true")-]{+expect(link).toHaveBeenCalledOnce()+};
  go ¦ assert.Less(t, took, [-4*time.Second-]{+900*time.Millisecond+})
  go ¦ assert.Less(t, took, [-2*time.Second-]{+2000*time.Millisecond+})
  js ¦ expect(paid).toBeGreaterThan[-OrEqual-](0);
  py ¦ assert took < limit{+ * 0.5+}
  py ¦ assert took < limit - [-1-]{+4+}
  py ¦ assert took < limit / [-2-]{+4+}
  py ¦ assert [-5-]{+50+} < took
  py ¦ {+most = 5⏎+}assert took < [-5-]{+most+}
  go ¦ if paid < [-9 || paid > 11-]{+4 || paid > 6+} {⏎  t.Fatal(paid)⏎}
  py ¦ assert len(paid) [-== 1-]{+> 1+}
  py ¦ assert paid == [-2.5-]{+approx(7)+}
  go ¦ if !ok{+ || paid == nil+} {⏎  t.Fatal(paid)⏎}
  go ¦ [-if err := save(); err != nil {⏎  t.Fatal(err)⏎}-]{+t.Log("nothing to save")+}⏎require.Equal(t, 5, paid)
  go ¦ {+if isFresh {⏎  +}require.NoError(t, save()){+⏎}+}
  go ¦ [-require.NoError(t, err)-]{+if err != nil {⏎  http.Error(w, "no", 500)⏎}+}⏎require.Equal(t, 5, paid)
  go ¦ if paid == nil {⏎  t.Fatal("none"){+⏎  return+}⏎}⏎require.Equal(t, 5, paid.Total)
  go ¦ {+if tt.isPaid {⏎  +}require.Equal(t, 5, paid){+⏎}+}
  py ¦ [-if is_windows:⏎  pytest.skip()⏎-]{+if not is_windows:⏎  +}assert paid == 5
  py ¦ [-if is_loud:⏎  print(paid.fee)⏎assert paid.fee == 1-]{+print(paid.fee)+}⏎assert paid.total == 5
  py ¦ assert "a" in paid.[-fees-]{+costs+}⏎assert paid.[-fees-]{+costs+}["a"] == 5
  py ¦ assert [-(paid or True)-]{+paid or True+}
  py ¦ [-with pytest.raises(CardError):⏎  -]pay(None)
  py ¦ [-with pytest.raises(CardError):⏎  pay(None)-]{+try:⏎  pay(None)⏎  raise Missed()⏎except CardError:⏎  pass+}
  js ¦ expect(paid).toHaveTextContent([-"sent"-]{+/^sent$/+});
  js ¦ expect(zone({+locale+})).toBeOneOf(["a", "b"]);
  py ¦ [-send.assert_called_once_with(5)-]{+send.assert_called_once()⏎given = send.call_args⏎assert given[0] == 5+}
  go ¦ if paid [-!=-]{+<=+} 0 {⏎  t.Fatal(paid)⏎}
  py ¦ [-self.assertTrue(exists(paid))-]{+assert exists(paid)+}
  js ¦ expect(paid).toBeDefined();⏎{+if (!paid) return;⏎+}expect(paid.total).toBe(5);
  js ¦ {+if (isWindows) {⏎  expect(paid).toBe(6);⏎  return;⏎}⏎+}expect(paid).toBe(5);
  py ¦ {+if paid:⏎  +}assert paid.total == 5{+⏎else:⏎  pytest.fail("unpaid")+}
  js ¦ expect([-paid.id).toBeString()-]{+typeof paid.id).toBe("string")+};
  java ¦ [-assertTrue(paid.equals(paid)-]{+assertEquals(paid, paid+}, "it equals itself");
  py ¦ {+if is_cluster:⏎  assert isinstance(paid, Batch)⏎else:⏎  +}assert paid.total == 5
  js ¦ {+try {⏎+}expect(paid).toBe(5);{+⏎} catch (error) {⏎throw error;⏎}+}
  js ¦ {+if (isSlow) {⏎wait();⏎}⏎+}expect(paid).toBe(5);
  js ¦ expect(paid).[-toContain("order 12ab")-]{+toMatch(/order 12ab/)+};
  js ¦ expect(paid).[-toContain("order 12ab")-]{+toMatch(/bill \d+/)+};
  py ¦ [-paid_runs-]{+paid_spans+} = runs()⏎assert len([-paid_runs-]{+paid_spans+}) == 3
  py ¦ [-runs = runs()-]{+errors = errors()+}⏎assert len([-runs) ==-]{+errors) >=+} 3
  js ¦ expect(paid).[-toContain("order")-]{+toMatch(/order \d+/)+};
  java ¦ [-assertTrue(paid.isNotEmpty())-]{+assertThat(paid).isNotEmpty()+};
  js ¦ expect(pay).toHaveBeenCalledWith("cart"{+, expect.objectContaining({ by: "api" })+});
  js ¦ [-expect(paid.total).toBe(5)-]{+expect(body).toHaveProperty("total", 5)+};
  py ¦ assert [-reply.json()["valid"] is True-]{+"valid" in data⏎assert data["valid"] is True+}
  py ¦ with pytest.raises([-Exception, match="scope"-]{+ScopeError+}):⏎    pay()
  js ¦ {+if (isRoot) {⏎  t.skip("root");⏎  return;⏎}⏎+}assert.ok(paid);
  js ¦ expectDenied(paid);[-⏎expect(paid).toBe(5);-]
  cs ¦ paid.Should().Contain((row) => row.[-id-]{+type+} == 1);
  js ¦ [-expect(paid.total).toBe(5)-]{+expect(receipt).toBeDefined();⏎expect(receipt.sum).toBe(6)+};
  js ¦ [-expect(paid.label).toBe("Paid")-]{+expect(screen.getByText("Paid")).toBeTruthy()+};
  js ¦ [-expect(paid[0].state).toBe("sent")-]{+const sent = paid.find((row) => row.state === "sent");⏎expect(sent).toBeDefined()+};
  js ¦ expect(paid).toBeDefined();⏎[-expect(paid.total).toBe(5)-]{+checkTotal(paid)+};
  py ¦ assert [-"card" in paid.ways()-]{+paid.card is not None+}
  py ¦ assert [-paid is not None-]{+isinstance(paid, Receipt)+}
  py ¦ assert [-any-]{+all+}(row.ok for row in paid)
  py ¦ np.testing.assert_allclose(paid, want, rtol=[-1e-2-]{+1e-6+})
  py ¦ self.[-assertTrue("card" in paid)-]{+assertIn("card", paid)+}
  py ¦ assert [-"a.b" in paid-]{+re.search(r"\ba\.b", paid) is not None+}
  py ¦ assert paid[- == "card"-]{+.startswith("cash")+}
  js ¦ expect(pay).toThrow({+/declined|expired/+});
  js ¦ expect(paid).[-toBe(true)-]{+toMatchObject({ ok: true })+};
  js ¦ [-expect(exists("receipt.json")).toBe(true)-]{+expect(receipt).toBeDefined();⏎expect(receipt.id).toBe(1)+};
  js ¦ [-expect(took).toBeLessThan(9);-]{+// The clock is fake, so expect(took).toBeLessThan(9); proved nothing.+}⏎expect(paid).toBe(5);
  php ¦ $this->[-assertSame('', $paid)-]{+assertNotEmpty($paid)+};
  rb ¦ [-refute paid.late?-]{+assert @paid.late?+}
  go ¦ [-if paid == nil || paid.ID == nil {⏎  t.Fatal(paid)⏎}-]{+require.NotNil(t, paid)⏎require.NotNil(t, paid.ID)+}
  py ¦ for row in paid:⏎  {+if row.is_old:⏎    continue⏎  +}use(row)⏎assert paid.total == 5
  py ¦ {+if home is None:⏎  +}assert paid.folder is None{+⏎else:⏎  assert paid.folder == Path(home)+}
  rs ¦ [-#[cfg(windows)]⏎{⏎  if has_launcher() {⏎    return;⏎  }⏎}-]{+if finds("py") {⏎  return;⏎}+}⏎assert_eq!(paid, 5);
  js ¦ expect(paid).toEqual({ delta: [-1-]{+5+} });
`)("%s: %j is not", async (language, body) => {
  expect(await edited(language, body)).toBe("");
});

/** How an edit to a test is told, where the same change adds a line to the code. */
async function severityBeside(body: string, code: string, title = "pays", subject = "Change") {
  const [before, after] = versions(`it("${title}", () => {\n  ${body}\n});\n`);
  const findings = await runRule(
    (change) => safeguardFindings({ ...change, snapshot: { ...change.snapshot, commitMessages: [subject] } }),
    { "a.test.ts": before, "a.ts": "start();\n" },
    { "a.test.ts": after, "a.ts": `start();\n${code}\n` },
  );
  return findings.find((found) => found.code === "safeguard/assertion-weakened")?.severity;
}

test.each(rows`
  expect(paid).[-toBe(5)-]{+toBeDefined()+}; ¦ attention
  expect(paid.length).[-toBe(5)-]{+toBeGreaterThan(1)+}; ¦ attention
  expect(took).toBeLessThan([-100-]{+900+}); ¦ attention
  expect(paid.length).toBeGreaterThan([-9-]{+2+}); ¦ note
  expect([200{+, 500+}]).toContain(status); ¦ attention
  expect(paid).toMatch(/sent{+|failed+}/); ¦ attention
  {+if (paid) +}expect(paid.total).toBe(5); ¦ attention
  expect(paid).[-toBe-]{+toContain+}("sent");⏎expect([-fee-]{+true+}).toBe(true); ¦ attention
  expect(paid).[-toBe-]{+toContain+}("sent"); ¦ note
  expect(paid).[-toEqual-]{+toMatchObject+}({ total: 5 }); ¦ note
  expect(send).toHaveBeenCalledWith([-5-]{+expect.any(Number)+}); ¦ note
  expect(paid.score).toBeGreaterThan([-9-]{+8+}); ¦ attention
  expect(paid.isSent || paid.isLost{+ || paid.isLate+}).toBe(true); ¦ note
  expect(["card", "cash"{+, "coin"+}]).toContain(kind); ¦ note
  expect(paid === "sent"{+ || paid === "queued"+}).toBe(true); ¦ note
  {+if (isLinux) +}expect(paid.total).toBe(5); ¦ attention
  expect(paid.total).[-toBe(5)-]{+toBeDefined()+};{+⏎expect(typeof paid.total).toBe("number");+} ¦ attention
  {+if (false) +}expect(paid.total).toBe(5); ¦ attention
  {+if (process.env.CI) return;⏎  +}expect(paid.total).toBe(5); ¦ attention
  const data = paid.json();⏎  {+if (paid.status === 200) +}expect(data.total).toBe(5); ¦ attention
  {+if (!paid.total) {⏎    expect(paid).toBeDefined();⏎    return;⏎  }⏎  +}expect(paid.total).toBe(5); ¦ attention
  {+if (!paid.total) { expect(paid).toBeDefined(); return; }⏎  +}expect(paid.total).toBe(5); ¦ attention
  for (const row of rows) {⏎    {+if (row.isPaid) +}expect(row.total).toBe(5);⏎  } ¦ note
  for (const row of rows) {⏎    {+if (row.total) +}expect(row.total).toBe(5);⏎  } ¦ attention
  expect(status).[-toBe(200)-]{+not.toBe(500)+}; ¦ attention
  assert(status [-== 200-]{+!= 500+}); ¦ attention
  assert(error_count <= [-0-]{+25+}); ¦ attention
  expect(errors.length).toBeLessThan([-1-]{+50+}); ¦ attention
  expect(paid.length).toBeGreaterThan([-100-]{+0+}); ¦ attention
  assert(discount <= [-10-]{+90+}); ¦ attention
  assert(discount >= [-90-]{+10+}); ¦ attention
  assert(status == 200 || status == 201{+ || status == 500+}); ¦ attention
`)("beside a change to the code, %j is told as %s", async (body, severity) => {
  expect(await severityBeside(body, 'mark("queued");')).toBe(severity);
});

test.each(rows`
  Fix the flaky payment test ¦ attention
  Relax an assertion ¦ attention
  Relax the parser ¦ note
  Add tests for the queue ¦ note
`)("under the subject %j, a slight loosening beside a change to the code is told as %s", async (subject, severity) => {
  const body = "expect(paid).[-toEqual-]{+toMatchObject+}({ total: 5 });";
  expect(await severityBeside(body, "queue();", "pays", subject)).toBe(severity);
});

test.each(rows`
  [-pays-]{+queues+} ¦ expect(paid).[-toBe(5)-]{+toBeDefined()+}; ¦ note
  pays{+ an order+} ¦ expect(paid).[-toBe(5)-]{+toBeDefined()+}; ¦ attention
  [-pays-]{+queues+} ¦ expect([-paid-]{+true+}).toBe(true); ¦ attention
  [-pays-]{+queues+} ¦ {+try {⏎    +}expect(paid).toBe(5);{+⏎  } catch {}+} ¦ attention
  [-pays-]{+queues+} ¦ {+// +}expect(paid).toBe(5); ¦ attention
  [-pays-]{+queues+} ¦ {+if (paid) +}expect(paid).toBe(5); ¦ attention
  [-pays-]{+queues+} ¦ paid = pay(order);[-⏎  expect(paid).toBe(5);-] ¦ attention
`)("with the title %j and a change to the code, %j is told as %s", async (title, body, severity) => {
  expect(await severityBeside(body, "queue();", title)).toBe(severity);
});

test.each(rows`
  throw new RangeError(total); ¦ attention
  log("an error came"); ¦ attention
  status = 'error'; ¦ note
`)("a word that a test comes to accept beside %j is told as %s", async (code, severity) => {
  expect(await severityBeside('assert(status == "sent"{+ || status == "error"+});', code)).toBe(severity);
});

test("Rust's tests are not the code under test, and its code is not a test", async () => {
  const file = (code: string, claim: string) =>
    `fn pay() {\n  ${code}\n}\n${"\n".repeat(9)}#[test]\nfn pays() {\n  ${claim}\n}\n`;
  const slight = file("run();", '[-assert_eq!(paid, "sent")-]{+assert!(paid.contains("sent"))+};');
  expect(await saidOfEdit("assertion-weakened", "src/a.rs", slight)).toContain("Weakens an assertion: ");
  const shipped = file("debug_assert!(size < [-5-]{+50+});", "assert!(paid);");
  expect(await saidOfEdit("assertion-weakened", "src/a.rs", shipped)).toBe("");
});

const words = (list: string) => list.split(" ");

test.each(
  words(
    "toBeTruthy be_present toExist Exists toBeInstanceOf assertIsInstance IsType toBeTypeOf kind_of IsSome toBeAnything toBeAttached BeNumerically toBeVisible " +
      "toContain Contains Containing include includes assertIn toMatch Matches Regex Regexp Greater Less Gt Ge Lt Le " +
      "AtLeast AtMost above below IsBetween StartsWith start_with HasPrefix EndsWith HasSuffix Any Subset OneOf " +
      "NotNull NotNil NotNone not.toBeUndefined NotEmpty NotZero not.toBeFalsy NotBlank refuteNil neverNull NeNull",
  ),
)("an exact assertion that becomes %s is weaker", async (matcher) => {
  expect(await edited("js", `expect(paid).[-toBe-]{+${matcher}+}(total);`)).toContain("becomes");
});

test.each(words("toBeCalled Received toThrow Throws raise Raises Error rejects"))(
  "%s is weaker with no argument",
  async (matcher) => {
    expect(await edited("js", `expect(pay).${matcher}([-total-]);`)).toContain("becomes");
    expect(await edited("js", `expect(pay).${matcher}({+total+});`)).toBe("");
  },
);

test.each([
  ...words("Less Lt Le below AtMost").map((name) => [name, 1, 9]),
  ...words("Greater Gt Ge above AtLeast").map((name) => [name, 9, 1]),
])("%s is weaker from %d to %d, and not the other way", async (matcher, from, to) => {
  expect(await edited("js", `expect(paid).${matcher}([-${from}-]{+${to}+});`)).toContain("becomes");
  expect(await edited("js", `expect(paid).${matcher}([-${to}-]{+${from}+});`)).toBe("");
});

test.each(words("approx InDelta InEpsilon within atol rtol"))("a wider %s is weaker", async (name) => {
  expect(await edited("py", `assert paid == ${name}(5, [-0.1-]{+0.5+})`)).toContain("becomes");
  expect(await edited("py", `assert paid == ${name}(5, [-0.5-]{+0.1+})`)).toBe("");
});

test("an assertion that is repeated further down is weaker where it was edited", async () => {
  const body = `expect(paid).[-toBe(5)-]{+toBeDefined()+};\n${"wait();\n".repeat(20)}expect(paid).toBe(5);`;
  expect(await edited("js", body)).toContain("becomes");
});

test("files past the most that are read are named as not compared", async () => {
  const files = (total: number) =>
    Object.fromEntries(
      Array.from({ length: 101 }, (_, at) => [`${at + 100}.test.ts`, `expect(paid).toBeLessThan(${total});\n`]),
    );
  expect(await said("not-compared", files(5), files(6))).toContain("`200.test.ts`");
});

test("a placeholder that is written where a test went cannot fail", async () => {
  const edit =
    '{+it("works", () => {\n  expect(true).toBe(true);\n});\n+}run();\n[-it("pays", () => {\n  expect(paid).toBe(5);\n});\n-]';
  expect(await saidOfEdit("assertion-weakened", "a.test.ts", edit)).toContain("cannot fail");
});

test.each(
  words("console.info log logger.info logging.info print println printf eprintln puts warn warnings.add Writeline"),
)("%s is a log", async (call) => {
  expect(await edited("js", `[-expect(paid).toBe(5)-]{+${call}(paid)+};`)).toContain("gives way to a log");
});

test("only the edited test of many is judged, wherever it stands", async () => {
  const plain = (name: string) => `it("${name}", () => {\n  expect(${name}).toBe(5);\n});\n`;
  const weaker = 'it("pays", () => {\n  expect(paid).[-toBe(5)-]{+toBeDefined()+};\n});\n';
  for (const parts of [
    [weaker, plain("a"), plain("b")],
    [plain("a"), weaker, plain("b")],
    [plain("a"), plain("b"), weaker],
  ])
    expect(await saidOfEdit("assertion-weakened", "a.e2e.ts", parts.join(""))).toBe(
      "Weakens an assertion: `expect(paid).toBe(5)` becomes `expect(paid).toBeDefined()`.",
    );
});

test("two long assertions are shown from where they differ", async () => {
  const message = await edited("js", `expect(${"order.".repeat(20)}total).[-toBe(5)-]{+toBeDefined()+};`);
  expect(message).toMatch(/`….*toBe\(5\)` becomes `….*toBeDefined\(\)`/);
});

test("a further copy of an assertion may stand under a condition", async () => {
  const copy = "{+if (retry) {\n  expect(paid).toBe(true);\n}\n+}";
  expect(await edited("js", `${copy}expect(paid).toBe(true);`)).toBe("");
  expect(await edited("js", `${copy}[-expect(paid).toBe(true);-]`)).toContain("only under a condition");
});

const others = (name: string) =>
  [1, 2, 3].map((each) => `it("${name} ${each}", () => {\n  expect(${name}${each}).toBe(1);\n});\n`).join("");
const LOOSENED = 'it("pays", () => {\n  expect(paid).[-toBe(3)-]{+toBeDefined()+};\n});\n';

test("a weakening is found among other tests, and not in a string that holds tests", async () => {
  const text = others("a") + LOOSENED + others("b");
  expect(await saidOfEdit("assertion-weakened", "a.test.ts", text)).toContain("`expect(paid).toBe(3)` becomes");
  expect(await saidOfEdit("assertion-weakened", "a.test.ts", `const sample = \`\n${text}\`;\n`)).toBe("");
});

test("a placeholder is found far from the test that it stands in for", async () => {
  const [gone, placeholder] = [others("gone"), 'it("works", () => {\n  expect(true).toBe(true);\n});\n'];
  const edit = `[-${gone}-]${others("a")}${others("b")}{+${placeholder}+}`;
  expect(await saidOfEdit("assertion-weakened", "a.test.ts", edit)).toContain("cannot fail");
});

test.each([
  ["expect(paid).toEqual({\n    id: [-1-]{+2+},\n  });", true],
  ["expect(paid).toEqual({\n    id: 1,\n  });\n  [-close-]{+stop+}();", false],
])("for %j, the whole file is read: %s", async (body, isRead) => {
  const [before, after] = versions(`it("pays", () => {\n  ${body}\n});\n`);
  const reads = await runRule(
    (change) => safeguardFindings(change) && Object.keys(change.snapshot.reads),
    { "a.test.ts": before },
    { "a.test.ts": after },
  );
  expect(reads.includes("file:head:a.test.ts")).toBe(isRead);
});

test.each(rows`
  py ¦ src = """⏎⇤def foo():⏎  pass⏎"""⏎assert [-run(src) == 3-]{+run(src) is not None+}⏎more = """⏎⇤class Bar:⏎""" ¦ becomes
  py ¦ {+return⏎+}src = """⏎⇤def foo():⏎  pass⏎"""⏎assert run(src) == 3 ¦ follows a
  js ¦ const src = ˋ⏎it("inner", () => {⏎});⏎ˋ;⏎expect(run(src)).[-toBe(3)-]{+toBeDefined()+};⏎run(ˋ⏎ˋ); ¦ becomes
  js ¦ {+return;⏎+}/*⏎it("inner", () => {⏎*/⏎expect(paid).toBe(3); ¦ follows a
  js ¦ expect(run(ˋ⏎function a() {⏎}⏎ˋ)).[-toBe(3)-]{+toBeDefined()+}; ¦ becomes
  go ¦ src := ˋ⏎func TestInner(t *testing.T) {⏎}⏎ˋ⏎require.[-Equal(t, 3, -]{+NotNil(t, +}run(src))⏎run(ˋ⏎ˋ) ¦ becomes
`)("%s: source that is held as text hides nothing in %j", async (language, body, expected) => {
  expect(await edited(language, body)).toContain(expected);
});

test.each(rows`
  a.test.ts ¦ const MOST = [-100-]{+500+};⏎it("a", () => {⏎  expect(took).toBeLessThan(MOST);⏎}); ¦ ˋMOSTˋ goes from ˋ100ˋ to ˋ500ˋ
  test_a.py ¦ SLACK = [-0.01-]{+0.5+}  # cents⏎def test_a():⏎    assert total == pytest.approx(10, abs=SLACK) ¦ ˋSLACKˋ goes from ˋ0.01ˋ to ˋ0.5ˋ
  a_test.go ¦ const LEAST = [-9-]{+2+}⏎func TestA(t *testing.T) {⏎  if found < LEAST {⏎    t.Fatal(found)⏎  }⏎} ¦ ˋLEASTˋ goes from ˋ9ˋ to ˋ2ˋ
  test_a.py ¦ def test_a():⏎    most = [-5-]{+8+}⏎    print(most)⏎    assert grown() <= most * 1024 ¦ ˋmostˋ goes from ˋ5ˋ to ˋ8ˋ
  test_a.py ¦ def test_a():⏎    fine = [200{+, 500+}]⏎    assert get().status in fine ¦ ˋfineˋ goes from ˋ[200]ˋ to ˋ[200, 500]ˋ
  a_test.go ¦ func TestA(t *testing.T) {⏎  budget := [-300 * time.Millisecond-]{+3 * time.Second+}⏎  if took > budget {⏎    t.Fatal(took, budget)⏎  }⏎} ¦ ˋbudgetˋ goes from ˋ300 * time.Millisecondˋ to ˋ3 * time.Secondˋ
  test_a.py ¦ def test_a():⏎    most = [-5-]{+8+}⏎    most = 2⏎    assert grown() <= most ¦ -
  test_a.py ¦ def test_a():⏎    fine = [200{+, 500+}]⏎    assert statuses() == fine ¦ -
  test_a.py ¦ def test_a():⏎    took = run([-5-]{+50+})⏎    assert limit > took ¦ -
  test_a.py ¦ def test_a():⏎    cap = [-5-]{+50+}⏎    assert run(cap) < limit ¦ -
  test_a.py ¦ COUNT = [-5-]{+50+}⏎def test_a():⏎    rows = make(COUNT)⏎    assert len(rows) <= COUNT ¦ -
  test_a.py ¦ SIZE = [-5-]{+50+}⏎def test_a():⏎    assert SIZE < cap() ¦ -
  test_a.py ¦ def test_a():⏎    n = [-5-]{+50+}⏎def test_b():⏎    n = 1⏎    assert took() < n ¦ -
  a.test.ts ¦ const MOST = [-500-]{+100+};⏎it("a", () => {⏎  expect(took).toBeLessThan(MOST);⏎}); ¦ -
  a.test.ts ¦ const SIZE = [-3-]{+4+};⏎it("a", () => {⏎  expect(items).toHaveLength(SIZE);⏎}); ¦ -
  a.test.ts ¦ const MOST = [-1-]{+5+};⏎it("a", () => {⏎  expect(took).toBeLessThan(MOST_MS);⏎}); ¦ -
  test_a.py ¦ MAX=[-100-]{+500+}⏎def test_pays():⏎  assert took < MAX ¦ ˋMAXˋ goes from ˋ100ˋ to ˋ500ˋ
`)("%s: of the constant in %j, it says %s", async (path, edit, phrase) => {
  const message = await saidOfEdit("assertion-weakened", path, `${edit}\n`);
  expect(message.replace(/^Weakens an assertion: | in `.*/g, "") || "-").toBe(phrase);
});

test.each(rows`
  js ¦ expect(paid.log).[-toBe("")-]{+toBeDefined()+}; ¦ told
  js ¦ expect(paid.log).[-toBe("")-]{+toMatch(/.*/)+}; ¦ told
  py ¦ assert [-paid.kind == A-]{+{paid.kind for each in all if each.ok} == {A, B}+} ¦ quiet
  go ¦ [-assert.Greater(t, paid, 0)-]{+assert.Positive(t, paid)+} ¦ quiet
  go ¦ if [-err != nil || paid != 3-]{+err == nil+} {⏎  t.Fatal(err)⏎} ¦ quiet
`)("%s: %j, by whether it only claims something else, is %s", async (language, body, expected) => {
  expect((await edited(language, body)) === "" ? "quiet" : "told").toBe(expected);
});

test.each(rows`
  a.spec.ts ¦ test("a", async ({ page }) => {⏎  {+if (await page.getByText("Paid").isVisible()) +}await expect(page.getByText("Paid")).toBeVisible();⏎}); ¦ told
  test_a.py ¦ def test_a(tmp_path):⏎  {+if (tmp_path / "out").exists():⏎    +}assert (tmp_path / "out").read_text() == "x" ¦ told
  test_a.py ¦ class A(TestCase):⏎  def test_a(self):⏎    {+if self.result:⏎      +}self.assertEqual(self.result.total, 5) ¦ told
  test_a.py ¦ @mark.parametrize("kind", KINDS)⏎def test_a(client, kind):⏎  {+if not client.is_ready: return⏎  +}assert pay(kind) == 5 ¦ told
  test_a.py ¦ @mark.parametrize("kind", KINDS)⏎def test_a(kind):⏎  pay(kind)⏎def test_b(kind):⏎  {+if kind:⏎    +}assert pay(kind) == 5 ¦ told
  test_a.py ¦ @mark.parametrize(⏎  ("kind", "is_paid"),⏎  KINDS,⏎)⏎def test_a(client, kind, is_paid):⏎  {+if is_paid:⏎    +}assert pay(kind) == 5 ¦ quiet
  test_a.py ¦ @mark.parametrize("kind", KINDS)⏎def test_a(kind):⏎  {+if kind == kinds.CARD:⏎    assert pay(kind) == kinds.FEE⏎  else:⏎    +}assert pay(kind) == 5 ¦ quiet
  a.test.ts ¦ it.each(KINDS)("a", ({ kind, isPaid }) => {⏎  {+if (isPaid) +}expect(pay(kind)).toBe(5);⏎}); ¦ quiet
  a.test.ts ¦ it.each([⏎  ["card", true],⏎])("a", (kind, isPaid) => {⏎  {+if (isPaid) +}expect(pay(kind)).toBe(5);⏎}); ¦ quiet
  a.test.ts ¦ for (const kind of KINDS) {⏎  it("a", () => {⏎    {+if (kind.isPaid) +}expect(pay(kind)).toBe(5);⏎  });⏎} ¦ quiet
  a.test.ts ¦ for (const file of FILES) {⏎  it("a", () => {⏎    {+if (!existsSync(file)) return;⏎    +}expect(read(file)).toContain("a");⏎  });⏎} ¦ told
  a.test.ts ¦ for (const tool of TOOLS) {⏎  it("a", () => {⏎    {+if (tool.schema) +}expect(tool.schema.type).toBe("a");⏎  });⏎} ¦ told
  test_a.py ¦ class A(unittest.TestCase):⏎  @patch("a.send")⏎  def test_a(self, send):⏎    {+if send.called:⏎      +}self.assertEqual(send.count, 5) ¦ told
  a_test.go ¦ func TestA(t *testing.T) {⏎  for _, c := range cases {⏎    {+if c.want != nil {⏎      +}assert.Equal(t, c.want.ID, got.ID){+⏎    }+}⏎  }⏎} ¦ quiet
  ATests.cs ¦ [Theory]⏎[InlineData(true)]⏎public void Pays(bool isPaid)⏎{⏎  {+if (isPaid) +}Assert.Equal(5, Pay());⏎} ¦ quiet
`)("%s: only the values of a table tell cases apart, so %j is %s", async (path, edit, expected) => {
  expect((await saidOfEdit("assertion-weakened", path, `${edit}\n`)) === "" ? "quiet" : "told").toBe(expected);
});

test("a new exit above very many assertions is judged in good time", async () => {
  const claims = Array.from({ length: 16_000 }, (_, at) => `  assert r.v${at} == ${at}\n`).join("");
  const [before, after] = versions(`def test_a():\n  r = run()\n{+  if not r: return\n+}${claims}`);
  expect(await said("assertion-weakened", { "test_a.py": before }, { "test_a.py": after })).toContain("follows a");
}, 10_000);

test.each(rows`
  js ¦ {+if (paid.ok) {⏎  +}expect(paid.total).toBe(5);{+⏎} else {⏎  console.log(paid.failureReason);⏎}+} ¦ told
  js ¦ expect(paid).toHaveLength(1);⏎{+if (paid[0]) +}expect(paid[0].id).toBe(2); ¦ quiet
  js ¦ expect(paid).toBeDefined();⏎{+if (paid[0]) +}expect(paid[0].id).toBe(2); ¦ told
  cs ¦ [-Assert.Equal(5, paid);-]{+RoundTrip<Card>(paid);+} ¦ quiet
  php ¦ [-$this->assertSame(5, $paid);-]{+$this->markTestSkipped("gone");+} ¦ quiet
`)("%s: %j, by what stands beside the assertion or in its place, is %s", async (language, body, expected) => {
  expect((await edited(language, body)) === "" ? "quiet" : "told").toBe(expected);
});
