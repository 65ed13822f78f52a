// Fills the reader's answers into the page's notebook as it is downloaded.
for (const link of document.querySelectorAll("a[data-notebook]")) {
  const site = new URL("..", link.href);
  link.addEventListener("click", async (event) => {
    if (site.protocol === "file:") return;
    event.preventDefault();
    let notebook;
    try {
      notebook = await (await fetch(link.href)).json();
    } catch {
      return alert("The notebook could not be fetched. Check your connection, then try again.");
    }
    for (const cell of notebook.cells) {
      const text = document.querySelector(`#cell-${cell.metadata.simcourse_id} .still`);
      if (text) cell.source = text.textContent;
      // If the build did not know where the site would be published, this page does.
      if (cell.id === "setup") cell.source = cell.source.join("").replace('site = ""', `site = "${site}"`);
    }
    const file = document.createElement("a");
    file.href = URL.createObjectURL(new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" }));
    file.download = link.pathname.split("/").pop();
    file.click();
  });
}
