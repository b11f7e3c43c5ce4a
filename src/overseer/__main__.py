"""Where the `overseer` command starts."""

import gc


def main() -> None:
    """Most commands last half a second, in which looking for garbage would find next to none."""
    gc.set_threshold(100_000)
    from overseer import cli

    try:
        cli.main()
    finally:
        gc.freeze()  # Nothing need be looked through as the process ends.


if __name__ == "__main__":
    main()
