// A formula or table that is wider than the page must be reachable by keyboard, to scroll it.
const letWideThingsTakeFocus = () => {
  for (const box of document.querySelectorAll(".step, .data, .key")) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
};
addEventListener("resize", letWideThingsTakeFocus);
addEventListener("load", () => document.fonts.ready.then(letWideThingsTakeFocus));
