// Showing what browser/verdict.py says of one exercise.

import { element, paragraph } from "./dom.js";

/** `showLine` is called with a line's number when the student asks to see it. */
export function verdictElement({ status, headline, rows, warnings }, showLine) {
  const cells = rows.flatMap((row) => rowElements(row, showLine));
  return element(
    "div",
    { className: `verdict ${status}` },
    element("p", { className: "headline" }, headline),
    ...warnings.map((warning) => paragraph(warning, "warning")),
    element("dl", {}, ...cells),
  );
}

function rowElements({ label, text, kind, line }, showLine) {
  const onclick = () => showLine(line);
  const title = line ? element("button", { className: "link", onclick }, label) : label;
  return [element("dt", { className: kind }, title), element("dd", { className: kind }, text)];
}
