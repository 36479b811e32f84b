// Finding the functions in a file. It goes by the lines alone, since the file need not parse.

// A `def` in the first column, and all the lines after it that are indented, blank or comments.
const FUNCTION = /^def +(\w+).*(?:\n(?:[ \t)#].*)?(?=\n|$))*/gm;
const PROSE = /"""[^]*?"""|#.*/g;

/** Each function as {name, from, to, text}. */
export function functionsIn(text) {
  return [...text.matchAll(FUNCTION)].map(({ 0: whole, 1: name, index: from }) => {
    const own = whole.trimEnd();
    return { name, from, to: from + own.length, text: own };
  });
}

export function findFunction(text, name) {
  return functionsIn(text).findLast((own) => own.name === name);
}

/** By name, a number that changes with a function's code, but not with its comments' language. */
export function fingerprints(text) {
  const numbered = functionsIn(text).map((own) => {
    const code = own.text.replace(PROSE, "").replace(/\s+$/gm, "");
    return [own.name, [...code].reduce((sum, c) => (sum * 31 + c.codePointAt(0)) | 0, 0)];
  });
  return Object.fromEntries(numbered);
}
