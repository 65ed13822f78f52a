// Python, off the page's own thread, so that no code of the reader's can freeze the page.
const fail = (error) => postMessage({ type: "failed", reason: String(error) });

// Pyodide reports neither progress nor a failed download of its own files, so watch them here.
const plainFetch = fetch;
let received = 0;
async function watch(response) {
  if (!response.ok) throw new Error(`${response.url} gave status ${response.status}`);
  const reader = response.body.getReader();
  for (let chunk; !(chunk = await reader.read()).done; ) {
    postMessage({ type: "progress", bytes: (received += chunk.value.length) });
  }
}
self.fetch = (...request) => {
  const response = plainFetch(...request);
  response.then((arrived) => watch(arrived.clone())).catch(fail);
  return response;
};

async function start(wheel) {
  const archives = Promise.all(
    ["vendor/numpy.zip", wheel].map(async (url) => (await fetch(url)).arrayBuffer()),
  );
  const loading = import("./vendor/pyodide.mjs").then(({ loadPyodide }) => loadPyodide());
  const [pyodide, packages] = await Promise.all([loading, archives]);
  self.fetch = plainFetch;
  for (const archive of packages) {
    pyodide.unpackArchive(archive, "zip", { extractDir: pyodide.runPython("import site; site.getsitepackages()[0]") });
  }
  pyodide.setStdin({ error: true });
  return pyodide.pyimport("simcourse.browser").run;
}

let run;
onmessage = async ({ data }) => {
  try {
    if (data.wheel) {
      run = await start(data.wheel);
      postMessage({ type: "ready" });
    } else {
      const reply = run(data.code, data.exercise, (text) => postMessage({ type: "output", text }));
      postMessage({ type: "done", verdict: reply.toJs({ dict_converter: Object.fromEntries }) });
      reply.destroy();
    }
  } catch (error) {
    fail(error);
  }
};
