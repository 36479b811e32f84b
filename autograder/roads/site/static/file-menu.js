// The practice pane's commands on files: opening, downloading, helpers and starting again.

import { byId, download, element, fileName, paragraph } from "./dom.js";
import { openChosen } from "./opening.js";
import { page, say } from "./page.js";
import { ask } from "./python.js";
import { watch } from "./storage.js";
import { allFiles, readFile, replaceFile } from "./work.js";

const { topic } = page;
const SHARED_FOLDER = "assignments/";

export function setUpFileMenu({ editor, whileBusy, show, currentName }) {
  const tell = (sentences) => show(...sentences.map((own) => paragraph(own)));
  const edit = (path) => {
    editor.open(path, path === topic.path ? topic.stub : "");
    listFiles(path);
  };

  byId("file").onchange = (event) => edit(event.target.value);
  watch(() => listFiles(editor.path));
  byId("download-file").onclick = () => download(fileName(editor.path), editor.text);
  byId("open").onclick = () => byId("open-input").click();
  byId("open-input").onchange = (event) =>
    whileBusy(async () => tell([...(await openChosen(event.target)), say("checkOpened")]));

  byId("reset").onclick = () =>
    whileBusy(async () => {
      const name = currentName();
      replaceFile(topic.path, await ask("reset", { topic: topic.name, exercise: name }));
      tell([say("reset", { name })]);
    });

  byId("new-helper").onclick = () => {
    const name = prompt(say("helperName"), "helpers")?.trim().replace(/\.py$/, "");
    if (!name) return;
    if (!/^[A-Za-z_]\w*$/.test(name)) return tell([say("badName")]);
    const path = `${SHARED_FOLDER}${name}.py`;
    if (!readFile(path)) replaceFile(path, { text: "", stub: "" });
    edit(path);
    tell([say("helperMade", { name })]);
    editor.view.focus();
  };
  closeWhenDone(byId("more"));
}

/** The topic's file, and the helpers that it can import. */
function listFiles(chosen) {
  const folderOf = (path) => path.slice(0, -fileName(path).length);
  const isNear = (path) => [SHARED_FOLDER, folderOf(topic.path)].includes(folderOf(path));
  const paths = [...new Set([topic.path, ...Object.keys(allFiles()).filter(isNear)])];
  const options = paths.map((value) => element("option", { value }, fileName(value)));
  byId("file").replaceChildren(...options);
  byId("file").value = chosen ?? topic.path;
  byId("file").hidden = paths.length === 1;
}

function closeWhenDone(menu) {
  const summary = menu.querySelector("summary");
  addEventListener("click", ({ target }) => {
    if (summary.contains(target)) return;
    if (menu.open && menu.contains(document.activeElement)) summary.focus();
    menu.open = false;
  });
  menu.onkeydown = ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    summary.focus();
  };
}
