
// What the page saves: the files that it holds, and what a reload must not lose.

function bytesOf(extension) {
  const { content } = main.querySelector(`[data-extension="${extension}"]`).dataset;
  const letters = atob(content);
  return new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
}

function save(content, extension) {
  const link = document.createElement("a");
  link.download = `${document.getElementById("files").dataset.name}.${extension}`;
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// The browser keeps this for the tab alone. It may be full or switched off.
function remember(name, value) {
  try {
    sessionStorage.removeItem(`heidelneural ${name}`);
    if (value !== null) sessionStorage.setItem(`heidelneural ${name}`, JSON.stringify(value));
  } catch {}
}

function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`heidelneural ${name}`));
  } catch {
    return null;
  }
}

main.addEventListener("shown", () => (document.getElementById("files").hidden = false));

main.addEventListener("click", (event) => {
  const { extension } = event.target.dataset;
  if (extension) save(bytesOf(extension), extension);
});
