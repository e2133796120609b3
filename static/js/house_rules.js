// "Our own" starts from the preset that was chosen last, so one difference is one change.

document.addEventListener("change", ({ target }) => {
  const preset = target.closest("[data-rules]")?.dataset.rules;
  if (!preset) return;
  const { prefix } = target.closest(".house-rules").dataset;
  for (const [name, value] of Object.entries(JSON.parse(preset))) {
    const field = target.form.elements[`${prefix}-${name}`];
    if (field.type === "checkbox") field.checked = value;
    else field.value = value ?? "";
  }
});
