class Refusal(Exception):
    """Input that cannot be used. Pages, the API and commands all show the message as it is."""

    status = 400
