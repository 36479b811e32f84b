// The first page: each topic's progress, what it builds on, and where to go on.

import { byId } from "./dom.js";
import { page, say } from "./page.js";
import { remaining } from "./progress.js";
import { read, watch } from "./storage.js";
import { readFile } from "./work.js";

const { topics } = page;
const cardOf = (name) => byId(`topic-${name}`);

function showProgress() {
  let passedInAll = 0;
  for (const topic of topics) {
    const total = topic.required.length;
    const passed = total - remaining(topic).length;
    const card = cardOf(topic.name);
    card.querySelector("progress").value = passed;
    card.querySelector(".count").textContent = `${passed}/${total}`;
    card.classList.toggle("done", passed === total && total > 0);
    passedInAll += passed;
  }
  const total = topics.flatMap((topic) => topic.required).length;
  if (passedInAll) byId("total").textContent = say("passedOf", { passed: passedInAll, total });
  offerNext();
}

/** The topic that was checked last, or the first unfinished one after it. */
function offerNext() {
  const last = topics.findIndex((topic) => topic.name === read("lastTopic"));
  const from = last >= 0 ? last : topics.findIndex((topic) => readFile(topic.path));
  if (from < 0) return;
  const next = [...topics.slice(from), ...topics].find((topic) => remaining(topic).length);
  if (!next) return;
  byId("go-on").href = cardOf(next.name).href;
  byId("go-on").textContent = say("goOn", { title: next.title });
}

function withPrerequisites(name) {
  const topic = topics.find((own) => own.name === name);
  return topic ? [name, ...topic.after.flatMap(withPrerequisites)] : [];
}

/** Light up the way to a topic, or to none. */
function showWayTo(name) {
  const way = withPrerequisites(name);
  for (const topic of topics)
    cardOf(topic.name).classList.toggle("on-way", way.includes(topic.name));
}

for (const { name } of topics) {
  const card = cardOf(name);
  card.onmouseenter = card.onfocus = () => showWayTo(name);
  card.onmouseleave = card.onblur = () => showWayTo(undefined);
}
watch(showProgress);
