const body = document.querySelector("tbody");
const rows = [...body.rows];
const headings = [...document.querySelectorAll("thead th")];
const dialog = document.querySelector("dialog");
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const searched = rows.map((row) => folded(`${row.textContent} ${row.cells[0].dataset.authors}`));

document.querySelector("#filter").addEventListener("input", (event) => {
  const words = folded(event.target.value).split(/\s+/);
  rows.forEach((row, at) => {
    row.hidden = !words.every((word) => searched[at].includes(word));
  });
  document.querySelector("#count").textContent = rows.filter((row) => !row.hidden).length;
});

headings.forEach((heading, column) => {
  const filled = `:scope > :nth-child(${column + 1}):not(.problem, :has(.blank))`;
  const text = (row) => row.querySelector(filled)?.textContent.trim() ?? "";
  heading.addEventListener("click", () => {
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    headings.forEach((each) => each.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    // Empty cells go last in either direction.
    const order = (a, b) => !text(a) - !text(b) || sign * collator.compare(text(a), text(b));
    body.append(...[...rows].sort(order));
  });
});

body.addEventListener("click", (event) => {
  const passage = event.target.closest("td")?.querySelector("template");
  if (passage && !(event.detail && getSelection().toString())) {
    document.querySelector("#passage").replaceChildren(passage.content.cloneNode(true));
    dialog.showModal();
  }
});

dialog.addEventListener("click", (event) => {
  if (event.target === dialog) dialog.close();
});
