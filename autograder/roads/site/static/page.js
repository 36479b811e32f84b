// What Python wrote into this page: its sentences, its topic, and where the site's files are.

export const page = JSON.parse(document.getElementById("page-data").textContent);

/** The address of a file, given its path from the top of the site. */
export function address(path) {
  return new URL(page.root + path, location.href);
}

/** One of the sentences in sentences.py, in the page's language. */
export function say(key, values = {}) {
  return page.sentences[key].replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}
