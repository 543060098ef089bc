// Filters and sorts the findings table. The view is kept in the address, after "#findings?", so a
// link, a new tab and Back all show the same. It only moves and hides rows that the page already
// holds, and never makes markup out of text. Without it the page shows every row.
"use strict";

(() => {
  const PAGE = 25;
  const SEVERITIES = ["info", "low", "medium", "high", "critical"];
  const PREFIX = "#findings?";
  const table = document.querySelector("table#findings-table");
  const form = document.querySelector("form#filters");
  const [status, warning, more] = ["shown", "may-match", "more"].map((id) => document.getElementById(id));
  if (!(table instanceof HTMLTableElement && form instanceof HTMLFormElement && status && warning && more)) return;

  const controls = [...form.querySelectorAll("input"), ...form.querySelectorAll("select")];
  const headings = Array.from(table.querySelectorAll("th"));
  const collator = new Intl.Collator("en", { numeric: true });
  const gate = SEVERITIES.indexOf(table.dataset.gate ?? "");
  /** @param {number} count */
  const digits = (count) => count.toLocaleString("en");

  /** A row of findings, or of those left off: both begin with the severity and the code.
   * @param {HTMLTableRowElement} element @param {number} index */
  const read = (element, index) => ({
    element,
    index,
    severity: SEVERITIES.indexOf(element.cells[0].textContent ?? ""),
    code: element.cells[1].firstChild?.textContent,
    server: element.cells[2].firstChild?.textContent ?? "",
    rules: element.dataset.rule?.split(" ").map(decodeURIComponent) ?? [],
    text: Array.from(element.cells, (cell) => cell.textContent).join(" ").toLowerCase(),
  });
  const rows = Array.from(table.tBodies[0].rows, read);
  const leftOut = document.querySelector("table#left-out");
  const missing = leftOut instanceof HTMLTableElement ? Array.from(leftOut.tBodies[0].rows, read) : [];
  const servers = new Set(rows.map((row) => row.server));
  let limit = PAGE;
  let sorted = "";

  /** @param {typeof rows} groups */
  const sum = (groups) => groups.reduce((total, { element }) => total + Number(element.dataset.count), 0);
  const unlisted = leftOut instanceof HTMLElement ? Number(leftOut.dataset.total) - sum(missing) : 0;
  const view = () => new URLSearchParams(location.hash.startsWith(PREFIX) ? location.hash.slice(PREFIX.length) : "");

  /** "2" is the third column rising, and "-2" the same falling. @param {string} order */
  const sort = (order) => {
    const column = Math.abs(Number(order)) % headings.length || 0;
    const falling = order.startsWith("-");
    /** @param {(typeof rows)[0]} row */
    const key = (row) => (column ? (row.element.cells[column].textContent ?? "") : String(9 - row.severity));
    headings.forEach((heading) => heading.removeAttribute("aria-sort"));
    headings[column].setAttribute("aria-sort", falling ? "descending" : "ascending");
    if (order === sorted) return;
    sorted = order;
    rows.sort((a, b) => collator.compare(key(a), key(b)) * (falling ? -1 : 1) || a.index - b.index);
    table.tBodies[0].append(...rows.map((row) => row.element));
  };

  const show = () => {
    const wanted = Object.fromEntries(view());
    const words = (wanted.text ?? "").toLowerCase().split(/\s+/);
    const server = (wanted.server ?? "").trim();
    /** @param {(typeof rows)[0]} row */
    const inGroup = (row) =>
      row.severity >= SEVERITIES.indexOf(wanted.severity) &&
      (!wanted.code || row.code === wanted.code) &&
      (!wanted.snapshot || row.element.dataset.snapshot === wanted.snapshot);
    let matches = 0;

    sort(wanted.sort ?? "");
    for (const row of rows) {
      const match =
        inGroup(row) &&
        (!wanted.rule || row.rules.includes(wanted.rule)) &&
        (servers.has(server) ? row.server === server : row.server.toLowerCase().includes(server.toLowerCase())) &&
        words.every((word) => row.text.includes(word));
      row.element.hidden = !match;
      // A later page's rows are printed if they gate.
      row.element.className = match && ++matches > limit ? `later ${row.severity >= gate ? "gates" : ""}` : "";
    }
    status.textContent =
      `${digits(matches)} of ${digits(rows.length)} rows match` +
      (matches > limit ? `; the first ${limit} are shown, and in print also all that gate.` : ".");
    more.hidden = matches <= limit;

    const unseen = sum(missing.filter(inGroup)) + unlisted;
    warning.hidden = unseen === 0;
    warning.textContent =
      `${digits(unseen)} more findings were left off this page, and may match. ` +
      "“toolcensus findings” with --code and --server lists them.";
  };

  /** @param {URLSearchParams} wanted */
  const keep = (wanted) => {
    history.replaceState(null, "", PREFIX + wanted);
    limit = PAGE;
    show();
  };

  const follow = () => {
    for (const control of controls) control.value = view().get(control.name) ?? "";
    limit = PAGE;
    show();
    if (location.hash.startsWith(PREFIX)) document.getElementById("findings")?.scrollIntoView();
  };

  // What each rule means is said once in the page, and shown beside each of its findings.
  const meanings = new Map(Array.from(form.querySelectorAll("option"), (each) => [each.value, each.dataset.says]));
  for (const { element, rules } of rows) {
    element.cells[1].appendChild(document.createElement("small")).textContent = meanings.get(rules[0]) ?? "";
  }
  form.querySelector("datalist")?.append(...Array.from(servers, (name) => new Option(name)));

  headings.forEach((heading, column) =>
    heading.addEventListener("click", () => {
      const wanted = view();
      wanted.set("sort", `${heading.getAttribute("aria-sort") === "ascending" ? "-" : ""}${column}`);
      keep(wanted);
    }),
  );
  form.addEventListener("input", () => {
    const wanted = view();
    for (const { name, value } of controls) {
      if (value) wanted.set(name, value);
      else wanted.delete(name);
    }
    keep(wanted);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", () => {
    limit *= 4;
    show();
  });
  addEventListener("hashchange", follow);
  addEventListener("pageshow", follow);
  form.hidden = false;
  table.classList.add("ready");
  follow();
})();

// The names of money tools can be copied and saved.
(() => {
  const actions = document.getElementById("name-actions");
  const names = document.getElementById("names")?.textContent ?? "";
  const [copy, save] = [actions?.querySelector("button"), actions?.querySelector("a")];
  if (!actions || !copy || !save) return;
  save.href = URL.createObjectURL(new Blob([names], { type: "text/plain" }));
  copy.addEventListener("click", async () => {
    await navigator.clipboard.writeText(names);
    copy.textContent = "Copied";
  });
  actions.hidden = false;
})();

// Paper has no folds, so they open for printing. Those of single findings stay as the reader left them.
addEventListener("beforeprint", () => {
  const folds = document.querySelectorAll("details:not([open], #findings-table *)");
  folds.forEach((fold) => fold.setAttribute("open", ""));
  addEventListener("afterprint", () => folds.forEach((fold) => fold.removeAttribute("open")), { once: true });
});
