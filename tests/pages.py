"""A page left open in a browser, whose form can be sent at any later time."""

from html.parser import HTMLParser


class OpenPage(HTMLParser):
    """The form that has a field named `having`, with the values that a browser would send."""

    def __init__(self, client, url, response=None, *, having="drawn_from"):
        super().__init__()
        self.client, self.forms, self._field = client, [], None
        self.response = response or client.get(url)
        self.feed(self.response.text)
        action, self.values = next(form for form in self.forms if having in form[1])
        self.url = action or url

    def save(self, **changes):
        """A change to None unticks a box."""
        sent = {name: value for name, value in (self.values | changes).items() if value is not None}
        return self.client.post(self.url, sent)

    def after(self, response):
        """The page that came back."""
        return OpenPage(self.client, self.url, response)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.forms.append((attrs.get("action"), {}))
        elif not self.forms:
            return
        values = self.forms[-1][1]
        if tag in ("select", "textarea"):
            self._field = attrs["name"], tag
        elif tag == "option" and self._field:
            if "selected" in attrs or self._field[0] not in values:
                values[self._field[0]] = attrs["value"]
        elif tag == "input" and "name" in attrs:
            ticked = attrs.get("type") in ("checkbox", "radio")
            if not ticked or "checked" in attrs:
                values[attrs["name"]] = attrs.get("value", "on" if ticked else "")

    def handle_data(self, data):
        if self._field and self._field[1] == "textarea":
            self.forms[-1][1][self._field[0]] = "\r\n".join(
                data.replace("\r", "").lstrip("\n").split("\n")
            )

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._field = None
