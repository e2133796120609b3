from django.core.management import call_command


def test_the_openapi_schema_is_valid_and_has_no_warnings(tmp_path):
    file = tmp_path / "schema.yaml"
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", file)
    assert "/api/v1/matches/" in file.read_text(encoding="utf-8")
