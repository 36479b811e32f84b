// The student's files, by their paths in the course's folder, and their earlier versions.
// A file is {text, stub}, where `stub` is the blank file that it grew from, or "" if unknown.

import { say } from "./page.js";
import * as storage from "./storage.js";

const VERSIONS_KEPT = 10; // For each file.
const LARGE_DELETION = 300; // In characters. A reload forgets Undo, so such a text is kept.

export function readFile(path) {
  return storage.read(`file:${path}`);
}

export function writeFile(path, file) {
  storage.write(`file:${path}`, file);
}

export function allFiles() {
  return Object.fromEntries(storage.namesAfter("file:").map((path) => [path, readFile(path)]));
}

export function unsavedPaths() {
  return storage.unsavedNamesAfter("file:");
}

/** Save what was typed. `before` is the text that the editor held until now. */
export function saveTyping(path, text, before, blank) {
  const stored = readFile(path);
  if (!stored) navigator.storage?.persist?.(); // Ask the browser not to clear it to make room.
  const isOtherTabs = stored && stored.text !== before;
  if (isOtherTabs || before.length - text.length > LARGE_DELETION) keepVersion(path);
  writeFile(path, { text, stub: stored?.stub ?? blank });
}

/** Put another file in this one's place, or none, but only if the way back can be stored. */
export function replaceFile(path, file) {
  if (readFile(path)?.text !== file?.text && !keepVersion(path)) throw new Error(say("noRoom"));
  writeFile(path, file);
}

/** Each is a file with the time when it was replaced. The newest is first. */
export function versionsOf(path) {
  return storage.read(`versions:${path}`) ?? [];
}

export function pathsWithVersions() {
  return storage.namesAfter("versions:");
}

export function forgetVersions() {
  for (const path of pathsWithVersions()) storage.write(`versions:${path}`, undefined);
}

function keepVersion(path) {
  const file = readFile(path);
  if (!file || file.text === file.stub) return true;
  const others = versionsOf(path).filter((version) => version.text !== file.text);
  const versions = [{ ...file, time: Date.now() }, ...others];
  return storage.write(`versions:${path}`, versions.slice(0, VERSIONS_KEPT));
}
