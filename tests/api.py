"""A client that speaks to the API as a program would."""

import json

from django.test import Client


class Api:
    def __init__(self, credential=None):
        self.client = Client(
            headers={"Authorization": f"Bearer {credential}"} if credential else {}
        )

    def using(self, credential):
        return Api(credential)

    def send(self, method, path, body=None):
        data = "" if body is None else json.dumps(body)
        return self.client.generic(method, f"/api/v1/{path}", data, "application/json")

    def get(self, path):
        return self.send("GET", path)

    def post(self, path, body=None):
        return self.send("POST", path, body)

    def put(self, path, body):
        return self.send("PUT", path, body)

    def patch(self, path, body):
        return self.send("PATCH", path, body)

    def delete(self, path):
        return self.send("DELETE", path)
