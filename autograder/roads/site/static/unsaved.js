// The warning for when the browser's storage is full or switched off.

import { byId, download, fileName } from "./dom.js";
import { watch } from "./storage.js";
import { readFile, unsavedPaths } from "./work.js";

watch(() => {
  const isUnsaved = unsavedPaths().length > 0;
  byId("unsaved").hidden = !isUnsaved;
  document.body.classList.toggle("has-unsaved", isUnsaved);
});

byId("rescue").onclick = () => {
  for (const path of unsavedPaths()) download(fileName(path), readFile(path).text);
};

addEventListener("beforeunload", (event) => {
  if (unsavedPaths().length) event.preventDefault();
});
