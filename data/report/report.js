// Filters and sorts the findings table. It only moves and hides rows that the page already holds,
// and never makes markup out of text. Without it the page shows every row.
"use strict";

(() => {
  const PAGE = 25;
  const table = document.querySelector("table#findings-table");
  const filters = document.getElementById("filters");
  const status = document.getElementById("shown");
  const more = document.getElementById("more");
  if (!(table instanceof HTMLTableElement) || !filters || !status || !more) return;

  const body = table.tBodies[0];
  const headings = Array.from(table.querySelectorAll("th"));
  const search = filters.querySelector("input");
  const choices = Array.from(filters.querySelectorAll("select"));
  const collator = new Intl.Collator("en", { numeric: true });
  const rows = Array.from(body.rows, (element, index) => ({
    element,
    index,
    text: Array.from(element.cells, (cell) => cell.textContent).join(" ").toLowerCase(),
  }));
  let limit = PAGE;

  const show = () => {
    const words = (search?.value ?? "").toLowerCase().split(/\s+/);
    let matches = 0;
    for (const { element, text } of rows) {
      const match =
        words.every((word) => text.includes(word)) &&
        choices.every(({ name, value }) => value === "" || element.dataset[name] === value);
      if (match) matches += 1;
      element.hidden = !match || matches > limit;
    }
    status.textContent = `${matches.toLocaleString("en")} of ${rows.length.toLocaleString("en")} rows match` +
      (matches > limit ? `; the first ${limit} are shown.` : ".");
    more.hidden = matches <= limit;
  };

  /** @param {HTMLTableCellElement} heading */
  const sortBy = (heading) => {
    const descending = heading.getAttribute("aria-sort") === "ascending";
    /** @param {HTMLTableRowElement} row */
    const key = (row) =>
      (heading.cellIndex === 0 ? row.dataset.severity : row.cells[heading.cellIndex].textContent) ?? "";
    rows.sort(
      (a, b) =>
        collator.compare(key(a.element), key(b.element)) * (descending ? -1 : 1) || a.index - b.index,
    );
    for (const other of headings) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
    body.append(...rows.map((row) => row.element));
    show();
  };

  for (const heading of headings) {
    heading.querySelector("button")?.addEventListener("click", () => sortBy(heading));
  }
  filters.addEventListener("input", () => {
    limit = PAGE;
    show();
  });
  more.addEventListener("click", () => {
    limit *= 4;
    show();
  });
  filters.hidden = false;
  show();
})();
