// The page's handle on worker.js. One cell runs at a time; ending the worker is how it is stopped.
const python = (() => {
  const script = new URL(document.currentScript.src);
  let worker, ready, job;
  let listener = () => {};

  const finish = (verdict) => {
    job?.resolve(verdict);
    job = null;
  };

  const end = (verdict) => {
    worker?.terminate();
    worker = ready = null;
    listener("");
    finish(verdict);
  };

  const fail = () => {
    const verdict = ready
      ? { headline: "Python crashed.", detail: "The code may have used too much memory. It is still here." }
      : { headline: "Python could not load.", detail: "Check your connection, then try again." };
    if (location.protocol === "file:") verdict.detail = "Serve the site, with make serve, to run code.";
    const waiting = job;
    end({ status: "failed", ...verdict });
    if (!waiting) listener(`${verdict.headline} ${verdict.detail}`);
  };

  const send = () => {
    listener(job ? "Running…" : "");
    if (job) worker.postMessage({ code: job.code, exercise: job.exercise });
  };

  const handlers = {
    progress: ({ bytes }) => ready || listener(`Loading Python… ${Math.floor(bytes / 1e6)} MB`),
    ready: () => ((ready = true), send()),
    output: ({ text }) => job.print(text),
    // WebAssembly never gives memory back, so after running out the worker is replaced.
    done: ({ verdict }) => (verdict.detail.includes("MemoryError") ? end : finish)(verdict),
    failed: fail,
  };

  /** Start loading if that has not begun, and report progress to `onState`. */
  const start = (onState) => {
    if (worker) return;
    listener = onState;
    listener("Loading Python…");
    try {
      worker = new Worker(new URL(`worker.js${script.search}`, script), { type: "module" });
    } catch {
      return fail();
    }
    worker.onmessage = ({ target, data }) => target === worker && handlers[data.type](data);
    worker.onerror = (event) => (event.preventDefault(), fail());
    worker.postMessage({ wheel: new URL(document.body.dataset.wheel, location).href });
  };

  const stop = () => {
    const verdict = { status: "stopped", headline: "Stopped.", detail: "Your code is unchanged." };
    (ready ? end : finish)(verdict); // a download that is under way can carry on
  };

  /** Run a cell and resolve to its verdict. */
  const run = (cell, onState) =>
    new Promise((resolve) => {
      if (job) stop();
      job = { ...cell, resolve };
      listener("");
      listener = onState;
      if (ready) return send();
      listener("Loading Python…");
      start(onState);
    });

  return { start, run, stop };
})();
