// How every page's forms are sent, with htmx or without.

/** From the cookie rather than the page, since signing in on another tab changes it. */
export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";
}

// A page's own token is missing if a stream drew the form, and void after signing in on another tab.
function renewToken({ target: form }) {
  const token = form.elements.csrfmiddlewaretoken;
  if (token) token.value = csrfToken() || token.value;
}
addEventListener("submit", renewToken, { capture: true });

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb === "get") return;
  detail.formData.delete("csrfmiddlewaretoken");
  detail.headers["X-CSRFToken"] = csrfToken();
  // A bare `hx-post` sends what the browser would have sent, to the same address.
  if (detail.elt.getAttribute("hx-post") !== "") return;
  const button = detail.triggeringEvent.submitter ?? detail.elt;
  detail.path = button.getAttribute("formaction") ?? (button.form ?? detail.elt).getAttribute("action") ?? detail.path;
  if (button.form && button.name) detail.formData.set(button.name, button.value);
});
