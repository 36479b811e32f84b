// The page's side of worker.js: starting Python when it is first wanted, asking, and stopping it.

import { byId } from "./dom.js";
import { address, page, say } from "./page.js";
import { allFiles } from "./work.js";

// Code can ignore an interruption, or be busy inside NumPy. Its worker is then ended.
const GRACE_SECONDS = 3;

let worker, started, watchdog;
let waiting; // The request that the worker is busy with, as {resolve, reject}.
let queue = Promise.resolve();

/** Call a method of browser/service.py on the student's files as they are now. */
export function ask(action, values = {}) {
  const files = allFiles();
  const asked = queue.then(async () => {
    await start();
    const reply = await send({ action, values, files });
    if (reply.error) throw new Error(reply.error);
    return reply.result;
  });
  queue = asked.catch(() => {});
  return asked;
}

/** Begin loading, so that the wait passes while the student types. `ask` reports any failure. */
export function warmUp() {
  start().catch(() => {});
}

export function stop(reason = say("stopped")) {
  worker?.terminate();
  clearTimeout(watchdog);
  waiting?.reject(new Error(reason));
  worker = started = waiting = undefined;
  showLoading(undefined);
}

function start() {
  started ??= load();
  return started;
}

async function load() {
  const { loader, runtime, libraries, archives } = page.python;
  const located = (files) => files.map(({ path, size }) => ({ url: address(path).href, size }));
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = () => stop(say("notLoaded", { why: "worker.js" }));
  showLoading(0);
  await send({
    loader: address(loader).href,
    runtime: located(runtime),
    libraries: located(libraries),
    archives: located(archives),
    language: page.language,
  });
  showLoading(undefined);
}

function send(request) {
  return new Promise((resolve, reject) => {
    waiting = { resolve, reject };
    worker.postMessage(request);
  });
}

function receive({ reply, crash, alarm, loaded }) {
  if (loaded !== undefined) return showLoading(loaded);
  clearTimeout(watchdog);
  if (alarm) watchdog = setTimeout(() => stop(say("hung")), 1000 * (alarm + GRACE_SECONDS));
  if (reply) waiting.resolve(reply);
  if (crash) stop(say(byId("loading").hidden ? "crashed" : "notLoaded", { why: crash }));
}

/** Show the share that has been downloaded, or nothing if it is undefined. */
function showLoading(share) {
  const box = byId("loading");
  const bar = box.querySelector("progress");
  box.hidden = share === undefined;
  if (share < 1) bar.value = share;
  else bar.removeAttribute("value");
  const percent = Math.floor(100 * share);
  box.querySelector("span").textContent = say(share < 1 ? "downloading" : "starting", { percent });
}
