from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe


@require_safe
@never_cache
def server_time(request: HttpRequest) -> JsonResponse:
    """In milliseconds, for a page to set its round clock by."""
    return JsonResponse({"now": round(timezone.now().timestamp() * 1000)})
