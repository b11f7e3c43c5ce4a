"""Work for jobs, in a module that another process can import."""

import os
import threading


def endless(progress):
    progress(1, 3, "Counting")
    threading.Event().wait(300)


def dying(progress):
    os._exit(1)
