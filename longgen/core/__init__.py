"""Types, errors and seeding that every other layer uses."""
