"""What every task is built on: the `Task` class, what it is given, and the draft that it returns."""
