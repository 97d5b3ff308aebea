// Each change in a mock waits in the browser, where every tab shares it, until srmgen has it.
// Nothing else is sent, so a tab that is out of date undoes nothing.
for (const form of document.querySelectorAll("[data-mock]")) {
  const waiting = shelf("localStorage", `srmgen mock ${form.dataset.mock}`);
  const warning = document.getElementById("unsaved");
  const here = location.pathname;

  const send = async () => {
    for (const [question, change] of Object.entries(waiting.get())) {
      const { answer = "", flag } = change;
      const reply = await post(question, { answer, ...(flag && { flag: "on" }), was_flagged: flag === false ? "yes" : "" });
      if (!reply.ok) throw new Error(reply.statusText);
      const { [question]: latest, ...others } = waiting.get();
      if (JSON.stringify(latest) === JSON.stringify(change)) waiting.set(others);
      if (reply.redirected) location.reload(); // the mock is over
    }
  };
  let sending = Promise.resolve();
  let retry;
  // Says whether srmgen is there and has everything.
  const save = () => {
    clearTimeout(retry);
    sending = sending.then(send).then(() => fetch("/clicks.js", { method: "HEAD" })).then(() => true, () => false);
    return sending.then((isSaved) => {
      warning.hidden = isSaved;
      if (!isSaved) retry = setTimeout(save, 2000);
      return isSaved;
    });
  };

  form.addEventListener("change", ({ target }) => {
    const all = waiting.get();
    waiting.set({ ...all, [here]: { ...all[here], [target.name]: target.name === "flag" ? target.checked : target.value } });
    save();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!(await save())) return;
    if (event.submitter?.name === "go") location.assign(event.submitter.value);
    else form.submit();
  });

  const { answer, flag } = waiting.get()[here] ?? {};
  if (answer) form.elements.answer.value = answer;
  if (flag !== undefined) form.elements.flag.checked = flag;
  if (Object.keys(waiting.get()).length) save();
}
