"""The main host."""


def show(script: str) -> None:
    raise NotImplementedError
