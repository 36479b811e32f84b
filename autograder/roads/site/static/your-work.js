// The page "Your work": handing in, opening files, earlier versions, and moving to one's machine.

import { button, byId, download, element, fileName, paragraph, readFiles } from "./dom.js";
import { openChosen } from "./opening.js";
import { address, page, say } from "./page.js";
import { ask } from "./python.js";
import { watch } from "./storage.js";
import "./unsaved.js";
import * as work from "./work.js";

/** Run a task, and show the sentences that it returns, or its failure, in the element `id`. */
async function report(id, task) {
  byId(id).replaceChildren(paragraph(say("working"), "checking"));
  try {
    byId(id).replaceChildren(...(await task()).map((sentence) => paragraph(sentence)));
  } catch (error) {
    byId(id).replaceChildren(paragraph(error.message, "warning"));
  }
}

async function downloadSubmission() {
  const assignment = byId("assignment")?.value ?? "";
  const attachments = await readFiles(byId("attachments"));
  const { data, contents } = await ask("submit", { assignment, attachments });
  download("submission.zip", data);
  return [...contents, say("nothingSent")];
}

async function downloadCourse() {
  const response = await fetch(address(page.edition)).catch(() => undefined);
  if (!response?.ok) throw new Error(say("notDownloaded"));
  const edition = new Uint8Array(await response.arrayBuffer());
  download("course.zip", await ask("add_work", { edition }));
  return [say("downloaded", { file: "course.zip" })];
}

function fileItem(path) {
  const file = work.readFile(path);
  const name = fileName(path);
  const replace = (other, sentence) => () =>
    report("files-report", () => {
      work.replaceFile(path, other);
      return [say(sentence, { file: name })];
    });
  const versions = work.versionsOf(path).map(({ text, stub, time }) =>
    element(
      "li",
      {},
      element("span", {}, new Date(time).toLocaleString(document.documentElement.lang)),
      button(say("download"), () => download(name, text)),
      button(say("restore"), replace({ text, stub }, "restored")),
    ),
  );
  const heading = element("p", {}, element("code", { title: path }, name));
  if (file) heading.append(button(say("download"), () => download(name, file.text)));
  if (file) heading.append(button(say("remove"), replace(undefined, "removed")));
  const summary = element("summary", {}, say("versions", { n: versions.length }));
  const earlier = element("details", { hidden: !versions.length }, summary);
  earlier.append(element("ul", {}, ...versions));
  return element("div", { className: "file" }, heading, earlier);
}

let listed;

function listFiles() {
  const paths = [...new Set([...Object.keys(work.allFiles()), ...work.pathsWithVersions()])].sort();
  // Drawing the same list again would close what the student has unfolded.
  const state = JSON.stringify(paths.map((path) => [work.readFile(path), work.versionsOf(path)]));
  if (state === listed) return;
  listed = state;
  byId("files").replaceChildren(...paths.map(fileItem));
  byId("no-files").hidden = paths.length > 0;
  byId("forget").hidden = !work.pathsWithVersions().length;
}

byId("submit").onclick = () => report("submit-report", downloadSubmission);
byId("download-course").onclick = () => report("course-report", downloadCourse);
byId("open").onclick = () => byId("open-input").click();
byId("open-input").onchange = (event) =>
  report("open-report", async () => [...(await openChosen(event.target)), say("checkOpened")]);
byId("forget").onclick = () => confirm(say("forget")) && work.forgetVersions();
watch(listFiles);
