// A Python prompt, for the lesson's examples and for trying one's own functions.

import { button, byId, element } from "./dom.js";
import { page, say } from "./page.js";
import { ask, warmUp } from "./python.js";

const NOT_IN_THE_BROWSER = /\b(sklearn|scipy|torch|pandas|matplotlib)\b/;

/** `show` brings the prompt into view, and `whileBusy` runs a task that can be stopped. */
export function setUpPrompt(show, whileBusy) {
  const run = (code, earlier = []) => {
    show();
    return whileBusy(() => runAndLog(code, earlier));
  };
  readLines(byId("prompt-input"), run);

  const blocks = [...document.querySelectorAll("article .language-pycon")];
  const examples = blocks.filter((block) => !NOT_IN_THE_BROWSER.test(block.textContent));
  const texts = examples.map((block) => block.textContent);
  examples.forEach((block, i) => {
    block.append(button(say("runExample"), () => run(texts[i], texts.slice(0, i))));
  });
}

async function runAndLog(code, earlier) {
  const log = byId("prompt-log");
  const line = (className, text) => element("pre", { className }, text);
  try {
    for (const step of await ask("run", { topic: page.topic.name, code, earlier })) {
      log.append(line("typed", step.code), line("", step.output));
    }
  } catch (error) {
    log.append(line("warning", error.message));
  }
  byId("prompt-input").scrollIntoView({ block: "nearest" });
}

function readLines(input, run) {
  const history = [];
  let position = 0;
  input.onfocus = warmUp;
  input.oninput = () => (input.rows = input.value.split("\n").length);
  const show = (text) => ((input.value = text), input.oninput());
  input.onkeydown = (event) => {
    if (event.isComposing) return; // Enter then belongs to the input method, as for Chinese.
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step && input.rows === 1) {
      position = Math.max(0, Math.min(position + step, history.length));
      show(history[position] ?? "");
    } else if (event.key === "Enter" && !event.shiftKey && isComplete(input.value)) {
      position = history.push(input.value);
      run(input.value);
      show("");
    } else return;
    event.preventDefault();
  };
}

/** As at Python's own prompt, a block goes on until an empty line. */
function isComplete(code) {
  return !/:[ ]*$/m.test(code) || /\n\s*$/.test(code);
}
