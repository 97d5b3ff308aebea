// Every page works without this. It adds the preview, drafts, saving as you go, and a running clock.
{% include "scrolling.js" %}

const post = (address, fields) => fetch(address, { method: "POST", body: new URLSearchParams(fields) });

// Where the browser refuses storage, what is kept lasts as long as the page.
const shelf = (kind, key) => {
  let kept = {};
  return {
    get() {
      try {
        kept = JSON.parse(window[kind].getItem(key)) ?? {};
      } catch {}
      return kept;
    },
    set(value) {
      kept = value;
      try {
        if (Object.keys(value).length) window[kind].setItem(key, JSON.stringify(value));
        else window[kind].removeItem(key);
      } catch {}
    },
  };
};

{% include "drafts.js" %}
{% include "mock.js" %}

for (const box of document.querySelectorAll("[data-part]:not([readonly])")) {
  const shown = document.getElementById(`read-${box.dataset.part}`);
  let waiting;
  const preview = async () => {
    const answer = box.value;
    const reply = await post(box.form.dataset.preview, { part: box.dataset.part, answer }).catch(() => null);
    const html = reply?.ok ? await reply.text() : "";
    if (box.value === answer) shown.innerHTML = html;
  };
  box.addEventListener("input", () => {
    clearTimeout(waiting);
    waiting = setTimeout(preview, 200);
  });
  if (box.value) preview();
}

for (const clock of document.querySelectorAll("[role=timer]")) {
  const end = Date.now() + 1000 * clock.dataset.seconds;
  const tick = () => {
    const left = Math.max(0, end - Date.now());
    clock.textContent = new Date(left).toISOString().slice(12, 19);
    if (left) setTimeout(tick, 500);
    else location.reload();
  };
  tick();
}

const bank = document.querySelector("select[name=bank]");
if (bank) {
  const update = () => {
    for (const id of ["topics", "kinds"]) document.getElementById(id).disabled = Boolean(bank.value);
  };
  bank.addEventListener("change", update);
  update();
}
