from django.db import connection, models
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt


class Row(models.Model):
    number = models.IntegerField()

    class Meta:
        app_label = "bare"

    def __str__(self) -> str:
        return str(self.number)


def constant(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok")


@csrf_exempt
def make_table(request: HttpRequest) -> HttpResponse:
    with connection.schema_editor() as editor:
        editor.create_model(Row)
    return HttpResponse("ok")


@csrf_exempt
def insert(request: HttpRequest) -> HttpResponse:
    Row.objects.create(number=1)
    return HttpResponse("ok", status=201)


urlpatterns = [
    path("", constant, name="home"),
    path("table/", make_table),
    path("insert/", insert),
]
