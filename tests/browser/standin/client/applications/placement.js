/** Where windows sit: stacking, centring, dragging and resizing. */

let highest = 100;

export function raise(element) {
  element.style.zIndex = ++highest;
  return highest;
}

/** Size the element, centre it where `position` is silent, and keep it on screen. */
export function place(element, position) {
  for (const side of ["width", "height"]) {
    element.style[side] = typeof position[side] === "number" ? `${position[side]}px` : "";
  }
  const within = (wanted, room) => Math.round(Math.max(0, Math.min(wanted ?? room / 2, room)));
  position.left = within(position.left, innerWidth - element.offsetWidth);
  position.top = within(position.top, innerHeight - element.offsetHeight);
  element.style.left = `${position.left}px`;
  element.style.top = `${position.top}px`;
  return position;
}

function follow(handle, element, positionAfter, move) {
  handle.addEventListener("pointerdown", (start) => {
    if (start.button !== 0 || start.target.closest("button, a")) return;
    const box = element.getBoundingClientRect();
    handle.setPointerCapture(start.pointerId);
    handle.onpointermove = (now) =>
      move(positionAfter(box, now.clientX - start.clientX, now.clientY - start.clientY));
    handle.onlostpointercapture = () => {
      handle.onpointermove = null;
    };
  });
}

export function dragBy(handle, element, move) {
  follow(handle, element, (box, x, y) => ({ left: box.left + x, top: box.top + y }), move);
}

export function resizeBy(handle, element, move) {
  follow(handle, element, (box, x, y) => ({ width: box.width + x, height: box.height + y }), move);
}
