from typing import Any

from django.utils.cache import get_conditional_response, patch_vary_headers, set_response_etag
from rest_framework.request import Request
from rest_framework.response import Response

from config.core.api.views import APIView


class WithETag(APIView):
    """Gives a read an `ETag`, and answers 304 to a client that already has that answer.

    The tag is a hash of the answer. So it comes after every check of access, is never out of date,
    and says nothing of what is hidden.
    """

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Any:
        response = super().finalize_response(request, response, *args, **kwargs)
        if request.method not in ("GET", "HEAD") or response.status_code != 200:
            return response
        set_response_etag(response.render())
        response["ETag"] = etag = f"W/{response['ETag']}"  # Weak, as it is the same when gzipped.
        response["Cache-Control"] = "private, no-cache"
        patch_vary_headers(response, ["Accept-Encoding"])
        return get_conditional_response(request, etag=etag, response=response)
