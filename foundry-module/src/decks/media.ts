// Choosing an event's picture or sound from Foundry's files, and playing the sound.

/** Each browser plays it for itself, so nothing is sent to the others. */
export function playSound(src: string): void {
  foundry.audio.AudioHelper.play({ src, loop: false }, false).catch(console.warn);
}

/** What the buttons beside a form's picture or sound field do. */
export function onFileButton(_event: Event, button: HTMLElement): void {
  const box = button.closest(".voidhelm-field")?.querySelector("input");
  if (!box) return;
  const { file } = button.dataset;
  if (file === "listen") playSound(box.value.trim());
  else browse(box, file === "sound" ? "audio" : "image");
}

function browse(box: HTMLInputElement, type: "audio" | "image"): void {
  const callback = (path: string) => {
    box.value = path;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  };
  void new foundry.applications.apps.FilePicker.implementation({
    type,
    current: box.value,
    callback,
  }).browse();
}
