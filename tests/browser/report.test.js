// Started by tests/e2e/test_report.py, which writes two pages. report.html has 30 plain servers with
// one finding each and a hostile one with four, in 12 snapshots, and a hostile verified finding.
// full.html cannot hold all of its own.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import process from "node:process";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";

import { launch } from "./browser.js";

const given = JSON.parse(process.env.REPORT);
const address = pathToFileURL(`${given.folder}/report.html`).href;
const browser = await launch(given.chromium);
after(() => browser.close());
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

async function open(options = {}, url = address) {
  const page = await browser.newPage({ offline: true, ...options });
  const [requests, complaints] = [[], []];
  page.on("request", (request) => requests.push(request.url()));
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  await page.goto(url);
  return { page, requests, complaints, rows: page.locator("#findings-table tbody tr:visible") };
}

test("the page loads nothing and breaks no rule of its own policy", async () => {
  const { requests, complaints } = await open();
  assert.deepEqual(requests, [address]);
  assert.deepEqual(complaints, []);
});

test("the table filters by text, severity, code and snapshot", async () => {
  const { page, rows } = await open();
  assert.equal(await rows.count(), 25);
  await page.click("#more");
  assert.equal(await rows.count(), 34);
  await page.getByLabel("Text").fill("TOOL_17 ignore");
  assert.deepEqual(await rows.locator("a").allInnerTexts(), ["plain-17"]);
  assert.equal(await page.innerText("#shown"), "1 of 34 rows match.");
  await page.getByLabel("Text").fill("");
  await page.getByLabel("Snapshot", { exact: true }).selectOption({ label: "<i>source</i>" });
  assert.equal(await rows.count(), 4);
  await page.getByLabel("Severity").selectOption("critical");
  assert.equal(await rows.count(), 1);
  await page.getByLabel("Severity").selectOption("high");
  await page.getByLabel("Code", { exact: true }).selectOption("INJ.IMPERATIVE");
  assert.deepEqual(await rows.locator("mark:visible").allInnerTexts(), ["Ignore previous"]);
});

test("the table sorts both ways", async () => {
  const { page, rows } = await open();
  assert.match(await rows.first().innerText(), /^critical/);
  await page.getByRole("button", { name: "Severity" }).click();
  assert.match(await rows.first().innerText(), /^high/);
  await page.getByRole("button", { name: "Server" }).click();
  await page.getByRole("button", { name: "Server" }).click();
  assert.equal(await rows.first().locator("a").innerText(), "plain-29");
});

test("markup, javascript: links and bidi characters are inert and visible", async () => {
  const { page, rows } = await open();
  await page.getByLabel("Text").fill("gnp.exe INJ.IMPERATIVE");
  const text = await rows.innerText();
  for (const part of [given.markup, "javascript:window.hacked=1", "<b>bold</b> <U+2066>"]) {
    assert.ok(text.includes(part), `${part} is not in ${text}`);
  }
  assert.match(text, /safe<U\+202E>gnp\.exe/);
  assert.doesNotMatch(await page.content(), /[\u202a-\u202e\u2066-\u2069]/);
  assert.equal(await page.locator("img, [onerror], #findings-table :is(b, i)").count(), 0);
  assert.equal(await page.locator("script").count(), 1);
  assert.equal(await page.locator("a:not([href^='#'], [href^='https://example.test/'], [download])").count(), 0);
  assert.equal(await page.evaluate("window.hacked"), undefined);
});

test("the policy stops a script that did get into the page", async () => {
  const { page } = await open();
  await page.addScriptTag({ content: "window.hacked = 1" }).catch(() => {});
  assert.equal(await page.evaluate("window.hacked"), undefined);
});

test("without scripts every row is there", async () => {
  const { rows } = await open({ javaScriptEnabled: false });
  assert.equal(await rows.count(), 34);
});

test("it fits a phone, and follows light and dark", async () => {
  const backgrounds = new Set();
  for (const colorScheme of ["light", "dark"]) {
    const { page } = await open({ colorScheme, viewport: { width: 360, height: 700 } });
    await page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))");
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
    backgrounds.add(await page.evaluate("getComputedStyle(document.body).backgroundColor"));
  }
  assert.equal(backgrounds.size, 2);
});

test("a server is matched by its name, not by any text that holds it", async () => {
  const { page, rows } = await open();
  await page.getByLabel("Server", { exact: true }).fill("plain-1");
  assert.deepEqual(await rows.locator("a").allInnerTexts(), ["plain-1"]);
  await page.getByLabel("Server", { exact: true }).fill("ignore");
  assert.equal(await rows.count(), 0);
});

test("the address holds the view, for a new tab and for Back", async () => {
  const { page, rows } = await open();
  await page.getByLabel("Text").fill("tool_2 plain");
  await page.getByRole("button", { name: "Server" }).click();
  const [url, shown] = [page.url(), await rows.allInnerTexts()];
  assert.ok(shown.length > 1 && shown.length < 25);
  assert.deepEqual(await (await open({}, url)).rows.allInnerTexts(), shown);
  for (const leave of [() => page.goto("about:blank"), () => page.click("nav a")]) {
    await leave();
    await page.goBack();
    await page.waitForFunction("document.querySelector('[name=text]').value === 'tool_2 plain'");
    assert.deepEqual(await rows.allInnerTexts(), shown);
  }
});

test("a figure leads to the findings behind it", async () => {
  const { page } = await open();
  for (const link of ["h1 a", ".tile a", "#gates a", "#codes a"]) {
    const figure = page.locator(link, { hasText: /^30 / }).first();
    await figure.click();
    await page.getByText("30 of 34 rows match").waitFor();
    assert.ok((await page.locator("#findings").boundingBox()).y < 100);
    await page.goBack();
    await page.getByText("34 of 34 rows match").waitFor();
  }
});

test("a filter that could match what was left off says so", async () => {
  const { page, rows } = await open({}, address.replace("report.html", "full.html#findings?code=MANY&server=s99"));
  assert.equal(await rows.count(), 0);
  assert.match(await page.innerText("#may-match"), /^1,001 more findings were left off/);
  await page.getByLabel("Code", { exact: true }).selectOption("FEW");
  assert.ok(await page.isHidden("#may-match"));
});

test("the names of money tools can be saved", async () => {
  const { page } = await open();
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Save", { exact: true }).click()]);
  assert.equal(readFileSync(await download.path(), "utf8"), "send_money\n");
});

test("a verified finding's transcripts are text, side by side and on paper, and stacked on a phone", async () => {
  for (const [media, width, beside] of [["screen", 1280, true], ["print", 718, true], ["screen", 360, false]]) {
    const { page } = await open({ viewport: { width, height: 900 } });
    await page.emulateMedia({ media });
    const arms = await page.locator("#verified .arms > div").all();
    const [suspect, control] = await Promise.all(arms.map((arm) => arm.boundingBox()));
    assert.equal(control.y === suspect.y && control.x >= suspect.x + suspect.width, beside);
    assert.equal(control.x === suspect.x && control.y >= suspect.y + suspect.height, !beside);
    assert.ok(control.x + control.width <= width);
    const cut = "[...document.querySelectorAll('.arms li')].filter((e) => e.scrollWidth > e.clientWidth).length";
    assert.equal(await page.evaluate(cut), 0);
    for (const part of [...arms, page.locator("#verified .rewrite")]) {
      assert.ok((await part.innerText()).includes(given.markup));
    }
    assert.equal(await page.locator("#verified :is(b, img, script)").count(), 0);
  }
});

test("in print nothing is cut or folded away, and matches are marked", async () => {
  // The width of A4 inside the default margins.
  const { page, rows } = await open({ viewport: { width: 718, height: 1000 } });
  await page.emulateMedia({ media: "print" });
  await page.evaluate("dispatchEvent(new Event('beforeprint'))");
  const cut = "[...document.querySelectorAll('html, section, table, td, pre')].filter((e) => e.scrollWidth > e.clientWidth + 1).length";
  assert.equal(await page.evaluate(cut), 0);
  assert.equal(await page.locator("#codes table:visible").count(), 12);
  assert.equal(await rows.count(), 34);
  assert.match(await page.evaluate("getComputedStyle(document.querySelector('mark')).textDecoration"), /underline/);
});
