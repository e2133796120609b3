/** From the cookie rather than the page, since signing in on another tab changes it. */
export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";
}
