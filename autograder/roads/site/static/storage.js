// The browser's storage. It is localStorage, since only that has finished writing before a reload.

import { address } from "./page.js";

// All the sites of one owner on github.io share their storage, so the path keeps courses apart.
const PREFIX = `mlcourse:${address("").pathname}:`;
// What the browser refused to store. It lasts only as long as this page.
const unsaved = new Map();
const listeners = [];

export function read(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key)) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Store a value, or remove it if it is undefined. Return whether the browser took it. */
export function write(key, value) {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
  notify();
  return !unsaved.has(key);
}

/** The rest of each key that begins with `start`. */
export function namesAfter(start) {
  const keys = [...new Set([...storedKeys(), ...unsaved.keys()])].sort();
  const present = keys.filter((key) => key.startsWith(start) && read(key) !== undefined);
  return present.map((key) => key.slice(start.length));
}

export function unsavedNamesAfter(start) {
  return namesAfter(start).filter((name) => unsaved.has(start + name));
}

/** Call `listener` now, and whenever this tab or another may have changed something. */
export function watch(listener) {
  listeners.push(listener);
  listener();
}

function storedKeys() {
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return ours.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

function notify() {
  // Later, because an editor cannot be changed while it is reporting a change of its own.
  queueMicrotask(() => listeners.forEach((listener) => listener()));
}

// A page that was asleep, or was kept for the Back button, has missed the storage events.
for (const event of ["storage", "pageshow", "focus"]) addEventListener(event, notify);
