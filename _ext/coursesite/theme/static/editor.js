// Joins each editable cell to its saved answer, to CodeMirror and to Python.
{
  const script = new URL(document.currentScript.src);
  const codemirror = new URL(`vendor/codemirror.js${script.search}`, script);

  const showProgress = () => {
    for (const box of document.querySelectorAll(".progress")) {
      const items = [...box.querySelectorAll("li")];
      const passed = items.filter((item) => answers.read(item.dataset.key)?.passed);
      for (const item of items) {
        const done = item.classList.toggle("passed", passed.includes(item));
        item.querySelector("span").textContent = done ? "✓ passed" : "to do";
      }
      setText(box.querySelector("p"), `${passed.length} of ${items.length} exercises passed`);
    }
  };

  // Screen readers announce every write to a live region, even of the same text.
  const setText = (element, text) => element.textContent === text || (element.textContent = text);

  for (const cell of document.querySelectorAll(".editor")) {
    const find = (selector) => cell.querySelector(selector);
    const { exercise = "", try: free } = cell.dataset;
    const key = exercise || free;
    const textarea = find("textarea");
    const starter = textarea.defaultValue;
    let input = textarea;
    let running = false;

    const showState = (text) =>
      setText(find(".state"), text || (answers.read(key)?.passed ? "✓ Passed" : ""));

    const refresh = () => {
      find(".still").textContent = input.value; // for printing and for downloads
      if (!running) showState("");
      showProgress();
    };

    const save = (fields) => {
      const refused = "This browser is not saving your work. Download the notebook to keep it.";
      setText(find(".unsaved"), answers.write(key, { code: input.value, ...fields }) ? "" : refused);
      refresh();
    };

    const restore = () => {
      const saved = answers.read(key);
      if (saved && saved.code !== input.value) input.value = saved.code;
      refresh();
    };

    const showVerdict = ({ status = "", headline = "", detail = "" }) => {
      const [head, body] = ["b", status === "error" ? "samp" : "span"].map((tag) => document.createElement(tag));
      head.textContent = `${headline} `;
      body.textContent = detail;
      find(".verdict").dataset.status = status;
      find(".verdict").replaceChildren(...(headline ? [head, body] : []));
      find(".elsewhere").classList.toggle("offered", status === "jupyter" || status === "failed");
    };

    const run = async () => {
      if (running) return;
      running = true;
      find("[name=stop]").disabled = false;
      find(".printed").textContent = "";
      showVerdict({});
      const print = (text) => find(".printed").append(text);
      const verdict = await python.run({ code: input.value, exercise, print }, showState);
      running = false;
      if (document.activeElement === find("[name=stop]")) find("[name=run]").focus();
      find("[name=stop]").disabled = true;
      showVerdict(verdict);
      save(verdict.status === "right" ? { passed: true } : verdict.status === "wrong" ? { passed: false } : {});
      if (verdict.status === "done") showState("Finished.");
    };

    // Reset turns into Undo until the next edit, so one slip of the hand loses nothing.
    let beforeReset = null;
    const offerUndo = (entry) => {
      beforeReset = entry;
      find("[name=reset]").textContent = entry ? "Undo reset" : "Reset";
    };
    const reset = () => {
      const now = { code: input.value, passed: answers.read(key)?.passed ?? false };
      const next = beforeReset ?? { code: starter, passed: false };
      offerUndo(beforeReset || now.code === starter ? null : now);
      input.value = next.code;
      find(".printed").textContent = "";
      showVerdict({});
      save(next);
    };
    const edited = () => (offerUndo(null), save({}));

    if (textarea.value === starter) restore();
    else edited(); // typed before this script arrived
    answers.watch(key, restore);
    textarea.addEventListener("input", edited);
    find(".typing").addEventListener("focusin", () => python.start(showState));
    find(".typing").addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      event.stopPropagation();
      run();
    }, true);
    find("[name=run]").addEventListener("click", run);
    find("[name=stop]").addEventListener("click", python.stop);
    find("[name=reset]").addEventListener("click", reset);

    // CodeMirror is fetched as the first editor nears the screen. Until then the textarea serves.
    const nearby = new IntersectionObserver((entries) => {
      if (!entries.at(-1).isIntersecting) return;
      nearby.disconnect();
      import(codemirror).then(({ upgrade }) => (input = upgrade(textarea, edited)), () => {});
    }, { rootMargin: "800px" });
    nearby.observe(cell);
  }
}
