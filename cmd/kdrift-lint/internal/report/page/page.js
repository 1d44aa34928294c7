"use strict";
const form = document.getElementById("filter");
if (form) {
  const controls = form.elements;
  const findings = [...document.querySelectorAll(".finding")].map((element) => ({
    element,
    text: element.textContent.toLowerCase(),
    environments: element.dataset.in.split(" "),
  }));
  const apply = () => {
    const words = controls.words.value.toLowerCase().split(/\s+/);
    const environment = controls.environment.value;
    let shown = 0;
    for (const { element, text, environments } of findings) {
      const matches = controls[element.dataset.severity].checked &&
        (environment === "" || environments.includes(environment)) &&
        words.every((word) => text.includes(word));
      element.hidden = !matches;
      shown += matches ? 1 : 0;
    }
    controls.count.value = `${shown} of ${findings.length} shown`;
  };
  form.addEventListener("input", apply);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.hidden = false;
  apply();
}
