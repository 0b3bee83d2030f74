"""Requests that the server turns down for reasons of its own, not of the board."""

from http import HTTPStatus

from starlette.responses import JSONResponse

RETRY_SECONDS = 1  # most work takes less, so a full queue has room by then


class Refusal(Exception):
    def __init__(self, code: HTTPStatus, message: str, status: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.fields = {"message": message} | ({"status": status} if status else {})

    def response(self) -> JSONResponse:
        passing = self.code == HTTPStatus.SERVICE_UNAVAILABLE
        headers = {"Retry-After": str(RETRY_SECONDS)} if passing else None
        return JSONResponse(self.fields, self.code, headers)


def busy() -> Refusal:
    return Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "The server is busy. Try again in a moment.")
