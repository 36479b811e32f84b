// What every page needs for reading: its formulas, and remembering the language.

import { address, page } from "./page.js";

const formulas = document.querySelectorAll("article .math");
if (formulas.length) {
  const { default: katex } = await import("katex");
  for (const formula of formulas) {
    const displayMode = formula.tagName === "DIV";
    katex.render(formula.textContent, formula, { displayMode, throwOnError: false, strict: false });
  }
  // The formulas have moved whatever the address pointed to.
  document.querySelector(":target")?.scrollIntoView();
}

try {
  localStorage.setItem(`mlcourse:${address("").pathname}:language`, page.language);
} catch {
  // Without storage, the first page opens in the course's language.
}
