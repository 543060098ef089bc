// Started by tests/e2e/test_report.py, which writes the page: 30 plain servers with one finding
// each, and a hostile one with four.
import assert from "node:assert/strict";
import process from "node:process";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { launch } from "./browser.js";

const given = JSON.parse(process.env.REPORT);
const address = pathToFileURL(given.page).href;
const browser = await launch(given.chromium);
after(() => browser.close());

async function open(options = {}) {
  const page = await browser.newPage({ offline: true, ...options });
  const [requests, complaints] = [[], []];
  page.on("request", (request) => requests.push(request.url()));
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  await page.goto(address);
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
  await page.getByLabel("Filter by text").fill("TOOL_17 ignore");
  assert.deepEqual(await rows.locator("a").allInnerTexts(), ["plain-17"]);
  assert.equal(await page.innerText("#shown"), "1 of 34 rows match.");
  await page.getByLabel("Filter by text").fill("");
  await page.getByLabel("Snapshot", { exact: true }).selectOption({ label: "<i>source</i>" });
  assert.equal(await rows.count(), 4);
  await page.getByLabel("Severity").selectOption({ label: "high" });
  assert.equal(await rows.count(), 3);
  await page.getByLabel("Code", { exact: true }).selectOption("INJ.IMPERATIVE");
  assert.deepEqual(await rows.locator("mark").allInnerTexts(), ["Ignore previous"]);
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
  await page.getByLabel("Filter by text").fill("gnp.exe INJ.IMPERATIVE");
  const text = await rows.innerText();
  for (const part of [given.markup, "javascript:window.hacked=1", "<b>bold</b> <U+2066>"]) {
    assert.ok(text.includes(part), `${part} is not in ${text}`);
  }
  assert.match(text, /safe<U\+202E>gnp\.exe/);
  assert.doesNotMatch(await page.content(), /[\u202a-\u202e\u2066-\u2069]/);
  assert.equal(await page.locator("img, [onerror], #findings-table :is(b, i)").count(), 0);
  assert.equal(await page.locator("script").count(), 1);
  assert.equal(await page.locator("a:not([href^='#'], [href^='https://example.test/'])").count(), 0);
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
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
    backgrounds.add(await page.evaluate("getComputedStyle(document.body).backgroundColor"));
  }
  assert.equal(backgrounds.size, 2);
});
