// The pane beside a lesson: choosing an exercise, checking it, and showing what came of that.

import { button, byId, element, paragraph } from "./dom.js";
import { Editor } from "./editor.js";
import { setUpFileMenu } from "./file-menu.js";
import { showHints } from "./hints.js";
import { renew } from "./opening.js";
import { address, page, say } from "./page.js";
import { record, remaining, statuses } from "./progress.js";
import { setUpPrompt } from "./prompt.js";
import { ask, stop, warmUp } from "./python.js";
import * as storage from "./storage.js";
import "./unsaved.js";
import { verdictElement } from "./verdict.js";
import { showView } from "./views.js";
import { readFile } from "./work.js";

const { topic } = page;
const editor = new Editor(byId("editor"), { onCheck: check, onMove: followCursor });
const radios = [...document.querySelectorAll("#exercises input")];
let current; // The exercise that Check and Hint are for.
let tasksRunning = 0;

function exerciseNamed(name) {
  return topic.exercises.find((exercise) => exercise.name === name);
}

function select(name) {
  current = exerciseNamed(name);
  radios.find((radio) => radio.value === name).checked = true;
  byId("exercise-name").textContent = name;
  byId("exercise-facts").textContent = current.facts;
  showHints(current);
}

function goTo(name) {
  select(name);
  editor.open(topic.path, topic.stub);
  editor.showFunction(name);
  byId("file").value = topic.path;
}

function followCursor(name) {
  if (editor.path === topic.path && name !== current.name && exerciseNamed(name)) select(name);
}

function showPanel(id) {
  for (const own of ["feedback", "prompt"]) byId(own).hidden = own !== id;
  byId("toggle-prompt").ariaPressed = id === "prompt";
}

function show(...elements) {
  showPanel("feedback");
  byId("result").replaceChildren(...elements);
  byId("feedback").scrollTop = 0;
}

/** Run a task that uses Python, with a way to stop it. If it fails, the student is told why. */
async function whileBusy(task) {
  const count = (change) => {
    tasksRunning += change;
    byId("stop").hidden = !tasksRunning;
    byId("result").ariaBusy = tasksRunning > 0;
  };
  count(1);
  try {
    await task();
  } catch (error) {
    show(paragraph(error.message, "warning"));
  } finally {
    count(-1);
  }
}

async function judge(name) {
  const text = readFile(topic.path)?.text ?? topic.stub;
  const verdict = await ask("check", { topic: topic.name, exercise: name });
  record(topic, name, verdict.status, text);
  return verdict;
}

function showVerdict(verdict, ...after) {
  const showLine = (number) => {
    editor.open(topic.path, topic.stub);
    editor.showLine(number);
  };
  show(verdictElement(verdict, showLine), ...after);
  editor.keepCursorInView();
  // So that it is not hidden below the arrays. The rest is a scroll away.
  byId("result").querySelector("dd.diagnosis")?.scrollIntoView({ block: "nearest" });
}

function check() {
  if (byId("result").querySelector(".checking")) return;
  const { name, isProject } = current;
  if (isProject) return show(paragraph(say("project", { name })), linkToOwnMachine());
  show(paragraph(say("checking", { name }), "checking"));
  whileBusy(async () => {
    const verdict = await judge(name);
    showVerdict(verdict, ...(verdict.status === "passed" ? nextStep(name) : []));
  });
}

function checkAll() {
  whileBusy(async () => {
    const verdicts = [];
    for (const { name } of topic.exercises.filter((exercise) => !exercise.isProject)) {
      show(paragraph(say("checking", { name }), "checking"));
      verdicts.push({ name, ...(await judge(name)) });
    }
    const passed = verdicts.filter(({ status }) => status === "passed").length;
    const total = paragraph(say("passedOf", { passed, total: verdicts.length }));
    const failing = verdicts.find(({ status }) => !["passed", "todo"].includes(status));
    if (!failing) return show(total, ...nextStep());
    goTo(failing.name);
    showVerdict(failing, total);
  });
}

/** What to offer after an exercise has passed: the next that has not, or else the lab. */
function nextStep(after) {
  const left = remaining(topic);
  const position = (name) => topic.exercises.indexOf(exerciseNamed(name));
  const name = left.find((own) => position(own) > position(after)) ?? left[0];
  if (!name) return [paragraph(say("topicDone")), link("", "toMap"), " ", linkToOwnMachine()];
  const next = button(say("next", { name }), () => {
    goTo(name);
    show();
    editor.view.focus();
  });
  next.classList.add("primary");
  return [next];
}

function link(path, sentence) {
  const href = address(`${page.language}/${path}`);
  return element("a", { className: "button", href }, say(sentence));
}

function linkToOwnMachine() {
  return link("work/#own-machine", "toOwnMachine");
}

function showStatuses() {
  const status = statuses(topic);
  for (const radio of radios) {
    const own = status[radio.value] ?? "";
    radio.dataset.status = own;
    radio.ariaLabel =
      radio.parentElement.title = `${radio.value}: ${page.statuses[own] ?? say("unchecked")}`;
  }
}

for (const radio of radios) {
  radio.onclick = (event) => {
    if (radio.value !== current.name) show();
    goTo(radio.value);
    // The arrow keys stay in the list, and a touch must not bring up the keyboard.
    if (event.pointerType === "mouse") editor.view.focus();
  };
}
byId("check").onclick = check;
byId("check-all").onclick = checkAll;
byId("stop").onclick = () => stop();
byId("hint").onclick = () => {
  showPanel("feedback");
  showHints(current, 1);
};
byId("toggle-prompt").onclick = () => {
  showPanel(byId("prompt").hidden ? "prompt" : "feedback");
  byId("prompt-input").focus();
};
byId("editor").addEventListener("focusin", warmUp);
// The theme turns the page on N and P, which somebody may type while a button has the focus.
byId("practice").addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey) event.stopPropagation();
});

setUpFileMenu({ editor, whileBusy, show, currentName: () => current.name });
setUpPrompt(() => (showView("practice"), showPanel("prompt")), whileBusy);
storage.watch(showStatuses);
goTo(remaining(topic)[0] ?? topic.exercises[0].name);
whileBusy(async () => {
  const news = await renew(topic);
  if (news.length) show(paragraph(say("renewed")), ...news.map((own) => paragraph(own)));
});
