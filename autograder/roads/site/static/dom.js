// Making elements. Strings only ever become text nodes, so a student's text stays text.

export function byId(id) {
  return document.getElementById(id);
}

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(label, onclick) {
  return element("button", { type: "button", className: "button", onclick }, label);
}

/** A paragraph in which whatever stands between backticks is set as code. */
export function paragraph(text, className = "") {
  const parts = text
    .split(/`([^`]+)`/)
    .map((part, i) => (i % 2 ? element("code", {}, part) : part));
  return element("p", { className }, ...parts);
}

export function fileName(path) {
  return path.split("/").pop();
}

export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // The browser may not have read it yet.
}

/** The files that were chosen in an input, which is emptied so that they can be chosen again. */
export async function takeFiles(input) {
  const files = await readFiles(input);
  input.value = "";
  return files;
}

export function readFiles(input) {
  const read = async (file) => ({
    name: file.name,
    data: new Uint8Array(await file.arrayBuffer()),
  });
  return Promise.all([...input.files].map(read));
}
