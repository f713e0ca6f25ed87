// Files that the user drops on a page.

/** Calls `onFile` with a file that is dropped anywhere. `target` is outlined while one is dragged. */
export function onFileDropped(target, onFile) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  document.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    target.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => target.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    target.classList.remove("dropping");
    onFile(event.dataTransfer.files[0]);
  });
}
