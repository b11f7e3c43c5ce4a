// On a slow connection, a page is shown well before its other scripts have come. What is pressed or typed meanwhile is
// held until they are ready for it. This is no module, since the page would not wait for one.

{
  const loading = new AbortController();
  const held = [];

  function hold(event, target, again) {
    event.stopImmediatePropagation();
    if (!held.some((each) => each.type === event.type && each.target === target)) held.push({ type: event.type, target, again });
  }

  const until = { capture: true, signal: loading.signal };

  document.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    event.preventDefault();
    hold(event, button, () => button.click());
  }, until);

  for (const type of ["input", "change"]) {
    document.addEventListener(type, (event) => {
      const { target } = event;
      hold(event, target, () => target.dispatchEvent(new Event(type, { bubbles: true })));
    }, until);
  }

  // The other scripts put back any draft when they hear this, and what was held comes after that.
  window.addEventListener("htmx:load", () => {
    loading.abort();
    queueMicrotask(() => held.forEach(({ again }) => again()));
  }, { capture: true, once: true });
}
