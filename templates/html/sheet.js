const form = document.getElementById("sheet");
// The radio buttons of one question share a name, and act as one field.
const names = [...new Set([...form.querySelectorAll("input")].map((input) => input.name))];
const field = (name) => form.elements.namedItem(name);
const typedNames = names.filter((name) => field(name).type !== "hidden");

// Typing survives a reload, where the browser allows storage. It ends with the tab, so that the
// next person at a shared computer sees an empty sheet.
const draftKey = `srmgen ${field("code").value} ${(field("version") ?? field("id")).value}`;
try {
  const draft = JSON.parse(sessionStorage.getItem(draftKey)) ?? {};
  for (const name of typedNames) field(name).value = draft[name] ?? "";
  form.addEventListener("input", () => {
    const typed = typedNames.map((name) => [name, field(name).value]);
    sessionStorage.setItem(draftKey, JSON.stringify(Object.fromEntries(typed)));
  });
} catch {}

let hasUnsavedAnswers = false;
form.addEventListener("input", () => (hasUnsavedAnswers = true));
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("beforeunload", (event) => hasUnsavedAnswers && event.preventDefault());

// The apostrophe keeps a spreadsheet from running the cell as a formula.
const cell = (text) => `"${text.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"`;

document.getElementById("save").addEventListener("click", () => {
  if (!form.reportValidity()) return;
  const rows = [names, names.map((name) => field(name).value.trim())];
  const text = "\ufeff" + rows.map((row) => row.map(cell).join(",") + "\r\n").join("");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  link.download = `answers-${field("id").value.replace(/[^\w.@-]+/g, "-")}-${field("code").value}.csv`;
  link.click();
  hasUnsavedAnswers = false;
  const empty = typedNames.filter((name) => /^\d/.test(name) && !field(name).value.trim());
  document.getElementById("saved").textContent =
    `Saved ${link.download}. Hand in that file.` +
    (empty.length ? ` Still empty: ${empty.join(", ")}.` : "");
});
