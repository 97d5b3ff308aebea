// A page can load between the two clicks of a double click. The second then lands on whatever the
// new page has there, so it is ignored. This runs before the page is shown.
(() => {
  const MILLISECONDS = 600, PIXELS = 8;
  let before = null;
  try {
    before = JSON.parse(sessionStorage.getItem("srmgen click"));
  } catch {}

  addEventListener("click", (event) => {
    if (!event.detail) return; // from the keyboard
    const [x, y, time] = [event.clientX, event.clientY, Date.now()];
    const isSameSpot = before && time - before.time < MILLISECONDS && Math.hypot(x - before.x, y - before.y) < PIXELS;
    // Pressing Next again and again is fine, but no one picks an answer that they have not seen.
    const isButton = event.target.closest("button, a");
    if (isButton ? event.detail > 1 : isSameSpot) {
      event.preventDefault();
      event.stopPropagation();
    } else if (isButton) {
      try {
        sessionStorage.setItem("srmgen click", JSON.stringify({ x, y, time }));
      } catch {}
    }
  }, true);
})();
