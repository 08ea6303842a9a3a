"""Gene sets in the report."""

CAPTIONS: dict[str, str] = {}
