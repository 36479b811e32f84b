// Bringing in files from the student's machine, and a newer edition's exercises.

import { fileName, takeFiles } from "./dom.js";
import { say } from "./page.js";
import { ask } from "./python.js";
import { readFile, replaceFile, writeFile } from "./work.js";

/** Open what was chosen in a file input. Return the sentences that say what has happened. */
export async function openChosen(input) {
  const files = await ask("open", { uploads: await takeFiles(input) });
  return Object.entries(files).map(([path, file]) => {
    const before = readFile(path);
    replaceFile(path, file);
    const isReplaced = before && ![file.text, before.stub].includes(before.text);
    return say(isReplaced ? "replaced" : "opened", { file: fileName(path) });
  });
}

/** Bring a file that grew from another stub up to date, and return the news of that. */
export async function renew(topic) {
  for (;;) {
    const before = readFile(topic.path);
    if (!before || before.stub === topic.stub) return [];
    const { file, news } = await ask("renew", { topic: topic.name });
    // The student may have typed in the meantime. Then it has to be worked out again.
    if (readFile(topic.path)?.text === before.text) {
      // A switch of language brings no news, and must not crowd out the earlier versions.
      (news.length ? replaceFile : writeFile)(topic.path, file);
      return news;
    }
  }
}
