// Runs Python away from the page, so that no code of a student's can freeze the lesson.

const COURSE = "/course";
const SITE_PACKAGES = "import site; site.getsitepackages()[0]";
const SIGINT = 2;

let pyodide, service;
let deadline = Infinity;

// Python polls this for a signal. It is meant to be shared memory, which a static server's pages
// may not have, so the getter looks at the clock. The checker can then report the call that hung.
const signals = {
  get 0() {
    if (performance.now() < deadline) return 0;
    deadline = Infinity;
    return SIGINT;
  },
  set 0(_) {},
};

/** Interrupt Python after this many seconds, or never if it is 0. The page keeps time as well. */
function setAlarm(seconds) {
  deadline = seconds ? performance.now() + 1000 * seconds : Infinity;
  postMessage({ alarm: seconds });
}

/** Fetch the files side by side, and report the share of their bytes that has arrived. */
function fetchAll(files) {
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let arrived = 0;
  const count = (chunk, stream) => {
    arrived += chunk.length;
    postMessage({ loaded: arrived / total });
    stream.enqueue(chunk);
  };
  const fetchOne = async ({ url }) => {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${response.status} ${url}`);
    const counted = response.body.pipeThrough(new TransformStream({ transform: count }));
    return new Response(counted).arrayBuffer();
  };
  return Promise.all(files.map(fetchOne));
}

async function start({ loader, runtime, libraries, archives, language }) {
  const files = [...runtime, ...libraries, ...archives];
  const contents = await fetchAll(files);
  const contentOf = (file) => contents[files.indexOf(file)];
  serveFromMemory(new Map(runtime.map((file) => [file.url, contentOf(file)])));

  const { loadPyodide } = await import(loader);
  pyodide = await loadPyodide({ stdin: () => null });
  for (const library of libraries) unpack(contentOf(library), pyodide.runPython(SITE_PACKAGES));
  for (const archive of archives) unpack(contentOf(archive), COURSE);
  pyodide.runPython(`import sys; sys.path.insert(0, "${COURSE}"); sys.dont_write_bytecode = True`);
  pyodide.setInterruptBuffer(signals);
  const { Service } = pyodide.pyimport("autograder.roads.site.browser.service");
  service = Service(COURSE, language, setAlarm);
}

function unpack(zip, extractDir) {
  pyodide.unpackArchive(zip, "zip", { extractDir });
}

/** Pyodide fetches its own files and tells no progress, so it is given those that we counted. */
function serveFromMemory(contents) {
  const fetchFromServer = self.fetch;
  self.fetch = async (url, ...options) => {
    const content = contents.get(String(url));
    if (!contents.delete(String(url))) return fetchFromServer(url, ...options);
    // Browsers insist on this type for WebAssembly, and some servers do not know it.
    return new Response(content, { headers: { "Content-Type": "application/wasm" } });
  };
}

function answer(request) {
  const given = pyodide.toPy(request);
  const reply = service.answer(given);
  const plain = reply.toJs({ dict_converter: Object.fromEntries });
  given.destroy();
  reply.destroy();
  return plain;
}

onmessage = async ({ data }) => {
  try {
    postMessage({ reply: service ? answer(data) : ((await start(data)) ?? {}) });
  } catch (error) {
    postMessage({ crash: String(error) });
  }
};
