// Hints, one more each time that they are asked for.

import { byId, element, paragraph } from "./dom.js";
import { page, say } from "./page.js";
import * as storage from "./storage.js";

function keyOf(exercise) {
  return `hints:${page.topic.name}.${exercise.name}`;
}

/** Show the hints that the student has seen, and this many more. */
export function showHints(exercise, more = 0) {
  const total = exercise.hints.length;
  const shown = Math.min((storage.read(keyOf(exercise)) ?? 0) + more, total);
  if (more) storage.write(keyOf(exercise), shown);
  const items = exercise.hints.slice(0, shown).map((hint, i) => {
    const item = paragraph(hint, "hint");
    item.prepend(element("b", {}, say("hint", { n: i + 1, total })), " ");
    return item;
  });
  byId("hints").replaceChildren(...items);
  byId("hint").hidden = !total;
  if (more) items.at(-1)?.scrollIntoView({ block: "nearest" });
}
