// On a slow connection, a page is shown well before its other scripts have come. What is pressed or typed meanwhile is
// held until they are ready for it. This is no module, since the page would not wait for one.

{
  const loading = new AbortController();
  const held = [];

  function hold(event, target, again) {
    event.stopImmediatePropagation();
    const earlier = held.find((each) => each.type === event.type && each.target === target);
    if (earlier) earlier.again = again;
    else held.push({ type: event.type, target, again });
  }

  const until = { capture: true, signal: loading.signal };

  document.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    event.preventDefault();
    hold(event, button, () => button.click());
  }, until);

  // An earlier draft may have been put back meanwhile. A box of several lines keeps that too.
  function retype(field, typed) {
    const keepsBoth = field.matches("textarea") && !field.defaultValue && field.value !== typed.value;
    if (field.type !== "file") Object.assign(field, typed, keepsBoth && { value: `${field.value}\n${typed.value}` });
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  document.addEventListener("input", (event) => {
    const { target } = event;
    const typed = { value: target.value, checked: target.checked };
    hold(event, target, () => retype(target, typed));
  }, until);

  document.addEventListener("change", (event) => {
    const { target } = event;
    hold(event, target, () => target.dispatchEvent(new Event("change", { bubbles: true })));
  }, until);

  function release() {
    loading.abort();
    queueMicrotask(() => held.forEach(({ again }) => again()));
  }

  // The other scripts put back any draft when they hear this, and what was held comes after that.
  window.addEventListener("htmx:load", release, until);
  window.addEventListener("load", () => window.htmx || release(), { signal: loading.signal });
}
