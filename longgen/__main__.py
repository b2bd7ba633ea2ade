"""Runs the command line as `python -m longgen`."""

from longgen.cli import main

raise SystemExit(main())
