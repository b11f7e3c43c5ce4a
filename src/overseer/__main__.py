"""Where the `overseer` command starts."""

import gc


def main() -> None:
    """Most commands last half a second, in which looking for garbage would find next to none."""
    gc.set_threshold(100_000)
    from overseer import cli

    gc.freeze()  # What has been imported lasts as long as the process.
    try:
        cli.main()
    finally:
        gc.freeze()  # Nor need anything be looked through as the process ends.


if __name__ == "__main__":
    main()
