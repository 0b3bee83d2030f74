"""`flowvision serve`."""

from argparse import Namespace

from flowvision.web.server import serve


def run(args: Namespace) -> int:
    return serve(args.host, args.port)
