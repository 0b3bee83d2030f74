"""The local page and its JSON API. Only `flowvision serve` imports this."""
