"""A mailing-list bot that runs Nomic."""

import sys

from nomicbot.forwarding import Forwarder

sys.meta_path.insert(0, Forwarder())
