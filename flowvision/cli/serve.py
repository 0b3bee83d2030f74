"""`flowvision serve`."""

import os
from argparse import Namespace

from flowvision.web.server import serve


def run(args: Namespace) -> int:
    from_environment = os.environ.get("FLOWVISION_TOKEN") or None
    return serve(args.host, args.port, from_environment if args.token is None else args.token)
