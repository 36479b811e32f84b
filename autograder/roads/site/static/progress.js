// How each exercise did when it was last checked. That stops counting once its code is changed.

import { fingerprints } from "./functions.js";
import * as storage from "./storage.js";
import { readFile } from "./work.js";

/** Note the status of an exercise in `text`, which is the file as it was checked. */
export function record(topic, exercise, status, text) {
  const key = `progress:${topic.name}`;
  const code = fingerprints(text)[exercise];
  storage.write(key, { ...storage.read(key), [exercise]: { status, code } });
  storage.write("lastTopic", topic.name);
}

export function statuses(topic) {
  const now = fingerprints(readFile(topic.path)?.text ?? "");
  const recorded = Object.entries(storage.read(`progress:${topic.name}`) ?? {});
  const current = recorded.filter(([name, { code }]) => code === now[name]);
  return Object.fromEntries(current.map(([name, { status }]) => [name, status]));
}

/** The names of the exercises that count, can be checked here, and do not pass yet. */
export function remaining(topic) {
  const status = statuses(topic);
  return topic.required.filter((name) => status[name] !== "passed");
}
